package io.tallyline.launcher.server;

import io.tallyline.launcher.DataLayout;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.service.config.Secret;
import io.tallyline.service.config.SettingsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description = {
            "Runs all of Tallyline on one port.",
            "It also starts Kafka, MySQL and Redis on loopback, except those whose address is given."
        })
public final class UpCommand implements Callable<Integer> {
    @Mixin
    private ListenOptions listen = new ListenOptions();

    @Option(names = "--kafka-port", paramLabel = "PORT", description = "The embedded broker's port. Default: 9092.")
    private int kafkaPort = 9092;

    @Option(names = "--data", paramLabel = "DIR", description = "Where all data lives. Default: ${DEFAULT-VALUE}.")
    private Path data = DataLayout.byDefault().folder();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The settings. Default: DIR/tallyline.yaml, which the first start writes.")
    private @Nullable Path config;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (var folder = DataFolder.open(data)) {
            Path file = config == null ? folder.settings() : config;
            Map<String, String> variables = folder.withSecrets(System.getenv());
            SettingsFile settings = SettingsFile.open(file, variables);
            Secret adminKey = settings.current().adminKey();
            boolean keyInSettings = !adminKey.reveal().equals(variables.get(DataLayout.ADMIN_KEY_VARIABLE));
            if (keyInSettings && !adminKey.isEmpty()) {
                folder.dropAdminKeyUnless(adminKey);
            }
            var given = new GivenProperties(settings);
            var address = listen.resolve(given);
            var servers = new OwnServers(given, folder.layout().folder(), kafkaPort);
            var lifetime = new Lifetime(servers::expectStop, servers::stop);
            return lifetime.run(() -> {
                PrivateFiles.write(folder.layout().url(), address.url() + "\n");
                if (!servers.names().isEmpty()) {
                    System.out.println("Starting " + servers.names());
                }
                var properties = servers.start();
                properties.putAll(address.springProperties());
                properties.put("tallyline.instance-id", folder.instanceId());
                System.out.println("Starting the services");
                lifetime.startServices(settings, properties, List.of(Service.values()));
                System.out.println(Welcome.text(address.url(), folder.layout(), file, keyInSettings));
            });
        }
    }
}
