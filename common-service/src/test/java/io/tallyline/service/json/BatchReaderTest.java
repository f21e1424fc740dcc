package io.tallyline.service.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyline.events.InvalidField;
import io.tallyline.service.Addresses;
import io.tallyline.service.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BatchReaderTest {
    enum Mood {
        FINE,
        NOT_FINE
    }

    record Part(String name) {
        Part {
            if (name == null) {
                throw new InvalidField("name", "is required");
            }
        }
    }

    record Event(
            String id, Instant time, Duration timeout, Mood mood, Integer retries, List<Part> parts, JsonNode input) {}

    final List<Event> taken = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"id\":1},{\"id\":\"2\"}]",
                "{\"id\":1}\n{\"id\":2}",
                "\uFEFF{\"id\":1}\r\n\r\n{\"id\":2}\r\n",
                "\uFEFF [ {\"id\":1},\n{\"id\":2} ]\n",
                "{\n  \"id\": 1\n}\n{\n  \"id\": 2\n}"
            })
    void everyFormGivesTheSameEvents(String body) {
        assertThat(read(body).rejected()).isEmpty();
        assertThat(taken).extracting(Event::id).containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"timout": "1s", "parts": []}         | timout: unknown field; did you mean "timeout"?
            {"parts": [{"name": "a"}, {}], "id": 9} | parts[1].name: is required
            {"time": "2026-05-17T09:30:00"}       | time: must be an RFC 3339 time with an offset
            {"parts": [{"nam": "a"}]}             | parts[0].nam: unknown field; did you mean "name"?
            {"time": 1779000000}                  | time: must be an RFC 3339 time
            {"timeout": 30}                       | timeout: must be a duration with a unit
            {"mood": "notfin"}                    | mood: unknown value; did you mean "not-fine"?
            {"retries": 1.5}                      | retries: must be a whole number
            {"retries": 99999999999}              | retries: is too large a number
            {"input": [1e9999999999, 2], "id": 9} | input: is too large a number
            {"id": {"a": [1]}}                    | id: must be text
            {"parts": 3}                          | parts: must be an array
            "text"                                | must be a JSON object
            null                                  | must be a JSON object
            """)
    void aBadEventIsRejectedAloneWithItsCause(String bad, String detail) {
        for (String body : List.of("[{\"id\":1}," + bad + ",{\"id\":2}]", "{\"id\":1}\n" + bad + "\n{\"id\":2}")) {
            taken.clear();
            List<Receipt.Rejection> rejected = read(body).rejected();
            assertThat(taken).extracting(Event::id).containsExactly("1", "2");
            assertThat(rejected).extracting(Receipt.Rejection::index).containsExactly(1);
            assertThat(rejected.getFirst().detail()).contains(detail);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"id\": ", "{\"id\": \"open", "garbage", "{\"id\": 5,}", "}", "{\"id\": 203.0.113.7}"})
    void aBrokenLineCostsOnlyItself(String broken) {
        Receipt receipt = read("{\"id\":1}\n" + broken + "\n{\"id\":2}\n");
        assertThat(taken).extracting(Event::id).containsExactly("1", "2");
        assertThat(receipt.rejected()).singleElement().satisfies(rejection -> {
            assertThat(rejection.index()).isEqualTo(1);
            assertThat(rejection.detail()).startsWith("not valid JSON").doesNotContain("113.7");
        });
    }

    @Test
    void numbersKeepEveryDigit() {
        read("{\"id\": 9007199254740993, \"input\": {\"price\": 0.10000000000000000001}}");
        assertThat(taken.getFirst().id()).isEqualTo("9007199254740993");
        assertThat(taken.getFirst().input()).hasToString("{\"price\":0.10000000000000000001}");
    }

    @Test
    void theLimitsAreExact() {
        assertThat(read("{}\n".repeat(10_000)).accepted()).isEqualTo(10_000);
        assertThatThrownBy(() -> read("{}\n".repeat(10_001)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("10,000");
        assertThat(read(nested(64)).accepted()).isEqualTo(1);
        assertThat(read(nested(65)).rejected().getFirst().detail()).contains("more than 64 levels");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "[]", "[{\"id\":1},", "[{\"id\":1}] {}"})
    void aBodyThatIsNoBatchIsRefusedWhole(String body) {
        assertThatThrownBy(() -> read(body)).isInstanceOf(InvalidField.class);
    }

    @Test
    void addressesAreMaskedButVersionsAndTimesAreNot() {
        assertThat(
                        Addresses.mask(
                                "{\"ip\": \"203.0.113.7\", \"addr\": \"203.0.113.7:80\", \"v6\": \"2001:db8::7\", \"ua\": \"Chrome/120.0.0.0\", \"t\": \"2026-05-17T09:30:00Z\"}"))
                .isEqualTo(
                        "{\"ip\":null, \"addr\": \"[address]:80\", \"v6\": \"[address]\", \"ua\": \"Chrome/120.0.0.0\", \"t\": \"2026-05-17T09:30:00Z\"}");
    }

    private static String nested(int depth) {
        return "{\"input\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
    }

    private Receipt read(String body) {
        return new BatchReader<>(Event.class).read(body.getBytes(UTF_8), (event, _) -> taken.add(event));
    }
}
