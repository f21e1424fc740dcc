package io.tallyline.service.json;

import io.tallyline.events.EventJson;
import io.tallyline.events.InvalidField;
import io.tallyline.service.Limits;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Reads JSON that comes from outside, within the limits. Every fault is an {@link InvalidField}. */
public final class RequestJson {
    public static final JsonMapper MAPPER = EventJson.mapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.JSON_DEPTH)
                            .build())
                    .build())
            .rebuild()
            .enable(DeserializationFeature.FAIL_ON_IGNORED_PROPERTIES)
            .addModule(new SimpleModule("unknown-fields-first").setDeserializerModifier(new UnknownFieldsFirst()))
            .build();

    private RequestJson() {}

    public static <T> T read(byte[] json, Class<T> type) {
        if (json.length == 0) {
            throw new InvalidField("", "the body is empty; it must be JSON");
        }
        return ReadingRoom.enter(json.length, () -> explaining(() -> MAPPER.readValue(json, type)));
    }

    public static <T> T read(JsonNode json, Class<T> type) {
        return explaining(() -> MAPPER.treeToValue(json, type));
    }

    static <T> T present(@Nullable T value) {
        if (value == null) {
            throw new InvalidField("", "must be a JSON object");
        }
        return value;
    }

    private static <T> T explaining(Supplier<T> reading) {
        try {
            return present(reading.get());
        } catch (JacksonException e) {
            throw JsonFaults.explain(e);
        }
    }
}
