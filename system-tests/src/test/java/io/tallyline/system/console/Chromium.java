package io.tallyline.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.servers.Ports;
import io.tallyline.system.Patience;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Headless Chromium, driven through the W3C WebDriver protocol. Without chromedriver a test is skipped. */
final class Chromium implements AutoCloseable {
    static final String ENTER = "\uE007";

    private static final String SELECT_ALL = "\uE009a\uE000";

    private final Process driver;
    private final ApiClient protocol;
    private final String session;

    Chromium() {
        int port = Ports.free();
        driver = startDriver(port);
        protocol = new ApiClient(URI.create("http://" + Ports.LOOPBACK + ":" + port), null);
        try {
            Patience.await("chromedriver")
                    .ignoreExceptions()
                    .until(() -> protocol.get("/status").succeeded());
            session = "/session/"
                    + value(protocol.post("/session", capabilities()))
                            .path("sessionId")
                            .asString();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    void open(String url) {
        command("/url", Map.of("url", url));
    }

    void resize(int width, int height) {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Clicks a button, and gives the text of the file that the browser then saves under this name. */
    String download(String label, Path file) throws IOException {
        devTools(
                "Browser.setDownloadBehavior",
                Map.of("behavior", "allow", "downloadPath", file.getParent().toString()));
        click("", label);
        Patience.await(file.toString()).until(() -> Files.exists(file) && Files.size(file) > 0);
        return Files.readString(file);
    }

    void back() {
        command("/back", Map.of());
    }

    JsonNode evaluate(String expression) {
        return command("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    /** Waits until the page shows all of the texts. */
    void awaitText(String... texts) {
        Patience.await("the page").untilAsserted(() -> assertThat(text()).contains(texts));
    }

    String text() {
        return evaluate("document.body.innerText").asString();
    }

    /** Clicks the first link or button with this text, within what the XPath selects, or anywhere. */
    void click(String within, String label) {
        act(
                within + "//*[self::a or self::button or self::summary][normalize-space()='" + label + "']",
                "/click",
                Map.of());
    }

    /** Replaces the text of the field with this name. */
    void type(String field, String text) {
        press("//*[@name='" + field + "']", SELECT_ALL + text);
    }

    void press(String xpath, String keys) {
        act(xpath, "/value", Map.of("text", keys));
    }

    /** What scripts threw and what the content security policy blocked, since the last call. */
    List<String> faults() {
        return command("/se/log", Map.of("type", "browser"))
                .valueStream()
                .filter(entry -> !entry.path("source").asString().equals("network"))
                .map(entry -> entry.path("message").asString())
                .toList();
    }

    /** The page changes by itself, so an element may be missing yet, or gone between finding and using it. */
    private void act(String xpath, String verb, Map<String, String> arguments) {
        Patience.await(xpath).ignoreExceptions().untilAsserted(() -> {
            JsonNode found = command("/element", Map.of("using", "xpath", "value", xpath));
            command("/element/" + found.iterator().next().asString() + verb, arguments);
        });
    }

    private void devTools(String method, Map<String, ?> parameters) {
        command("/goog/cdp/execute", Map.of("cmd", method, "params", parameters));
    }

    private JsonNode command(String path, Object body) {
        return value(protocol.post(session + path, body));
    }

    private static JsonNode value(Reply reply) {
        if (!reply.succeeded()) {
            throw new IllegalStateException(reply.json().at("/value/message").asString());
        }
        return reply.json().path("value");
    }

    private static Process startDriver(int port) {
        try {
            return new ProcessBuilder("chromedriver", "--port=" + port)
                    .redirectErrorStream(true)
                    .redirectOutput(Path.of("target", "chromedriver.log").toFile())
                    .start();
        } catch (IOException e) {
            return abort("chromedriver is not on the PATH");
        }
    }

    private static Map<String, ?> capabilities() {
        List<String> arguments = List.of(
                "--headless",
                "--disable-gpu",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Ports.LOOPBACK,
                "--window-size=1280,1600",
                System.getProperty("user.name").equals("root") ? "--no-sandbox" : "--no-first-run");
        return Map.of(
                "capabilities",
                Map.of(
                        "alwaysMatch",
                        Map.of(
                                "goog:chromeOptions", Map.of("args", arguments),
                                "goog:loggingPrefs", Map.of("browser", "WARNING"))));
    }

    @Override
    public void close() {
        List<ProcessHandle> children = driver.descendants().toList();
        driver.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
