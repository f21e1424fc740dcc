package io.tallyline.launcher.client;

import io.tallyline.launcher.CommandError;
import java.net.http.HttpHeaders;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An answer from Tallyline's API, whatever its status. */
public record Reply(int status, HttpHeaders headers, String body) {
    public boolean succeeded() {
        return status / 100 == 2;
    }

    public Optional<String> header(String name) {
        return headers.firstValue(name);
    }

    public JsonNode json() {
        try {
            return JsonMapper.shared().readTree(body);
        } catch (JacksonException e) {
            throw new CommandError("The server answered " + status + ", but not in JSON. Is it a Tallyline?", e);
        }
    }

    /** The body of a 2xx answer. Any other answer ends the command with the server's reason. */
    public JsonNode orFail() {
        if (!succeeded()) {
            throw new Refused(problem());
        }
        return json();
    }

    /** One line that says what the server refused. */
    public String problem() {
        boolean explained = header("Content-Type").orElse("").contains("json");
        String detail = explained ? json().path("detail").asString("") : "";
        return "The server answered " + status + (detail.isEmpty() ? "." : ": " + detail);
    }
}
