package io.tallyline.launcher.client;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.DataLayout;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which Tallyline a command talks to. Use it as a {@code @Mixin}. */
public final class ServerOptions {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "Tallyline's address. Default: TALLYLINE_URL, or else the one that runs on the default data"
                    + " folder, or else http://127.0.0.1:8080.")
    private @Nullable String url;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "An API key. Other users can see a command line, so prefer TALLYLINE_KEY. Default: that,"
                    + " TALLYLINE_ADMIN_KEY, or the admin key in the default data folder.")
    private @Nullable String key;

    /** The address, without a trailing slash. */
    public URI url() {
        String text = Optional.ofNullable(url)
                .or(() -> variable("TALLYLINE_URL"))
                .or(() -> contents(DataLayout.byDefault().url()))
                .orElse("http://127.0.0.1:8080")
                .strip();
        String problem = "\"" + text + "\" is not an address such as https://tallyline.example.com.";
        try {
            var address = new URI(text.endsWith("/") ? text.substring(0, text.length() - 1) : text);
            if (address.getHost() == null
                    || !("http".equals(address.getScheme()) || "https".equals(address.getScheme()))) {
                throw new CommandError(problem);
            }
            return address;
        } catch (URISyntaxException e) {
            throw new CommandError(problem, e);
        }
    }

    public String key() {
        String found = Optional.ofNullable(key)
                .or(() -> variable("TALLYLINE_KEY"))
                .or(() -> variable(DataLayout.ADMIN_KEY_VARIABLE))
                .or(this::localAdminKey)
                .orElseThrow(() -> new CommandError("No key for " + url() + ". Set TALLYLINE_KEY, or pass --key."))
                .strip();
        // The HTTP client would put the key into its complaint.
        if (!found.matches("[ -~]+")) {
            throw new CommandError("The key must be one line of ASCII text.");
        }
        return found;
    }

    public ApiClient client() {
        return new ApiClient(url(), key());
    }

    /** A folder's admin key is sent only to the Tallyline that runs on that folder. */
    private Optional<String> localAdminKey() {
        DataLayout data = DataLayout.byDefault();
        return contents(data.url()).filter(url().toString()::equals).flatMap(_ -> contents(data.adminKey()));
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    private static Optional<String> contents(Path file) {
        try {
            return Optional.of(Files.readString(file).strip());
        } catch (IOException absentOrAnotherUsers) {
            return Optional.empty();
        }
    }
}
