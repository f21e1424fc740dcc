package io.tallyline.launcher.key;

import io.tallyline.launcher.Output;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.service.access.Scope;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

@Command(name = "key", description = "Makes API keys.")
public final class KeyCommand {
    private record Key(String name, String key, List<String> scopes) {}

    @Command(name = "new", description = "Makes a key, and prints the lines to add to the settings file.")
    void create(
            @Parameters(paramLabel = "NAME", description = "Who will use it, such as shop.") String name,
            @Option(
                            names = "--scopes",
                            required = true,
                            split = ",",
                            paramLabel = "SCOPE",
                            description = "Any of send, work, ping, push, read and admin.")
                    List<Scope> scopes,
            @Mixin Output output) {
        List<String> names = scopes.stream()
                .distinct()
                .map(scope -> scope.name().toLowerCase(Locale.ROOT))
                .toList();
        var key = new Key(name, PrivateFiles.newSecret(), names);
        output.result(
                key,
                () -> System.out.printf(
                        "keys:%n  - {name: %s, key: \"%s\", scopes: %s}%n",
                        JsonMapper.shared().writeValueAsString(name), key.key(), names));
    }
}
