package io.tallyline.containers;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.SharedServers;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class SharedContainersTest {
    /** Otherwise the tests would take processes without a word. Nothing is started here, so it needs no Docker. */
    @Test
    void thisModuleOnTheClassPathChoosesContainers() {
        assertThat(ServiceLoader.load(SharedServers.class).stream()
                        .map(provider -> provider.type().getName()))
                .containsExactly(SharedContainers.class.getName());
    }
}
