package io.tallyline.service.json;

import io.tallyline.events.InvalidField;
import io.tallyline.service.Limits;
import io.tallyline.service.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;

/** Reads a body of one object, an array or NDJSON. A bad event is rejected alone, and the others are kept. */
public final class BatchReader<T> {
    private final ObjectReader reader;

    public BatchReader(Class<T> type) {
        this.reader = RequestJson.MAPPER.readerFor(type).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    /**
     * Hands each readable event and its position to {@code taker}, which rejects one by throwing {@link InvalidField}.
     * When this method throws, the request as a whole is refused, and the caller must drop what was taken.
     */
    public Receipt read(byte[] body, ObjIntConsumer<T> taker) {
        return ReadingRoom.enter(body.length, () -> readAll(body, taker));
    }

    private Receipt readAll(byte[] body, ObjIntConsumer<T> taker) {
        Reading reading = new Reading(body, taker);
        int from = 0;
        while (from < body.length) {
            from = reading.readFrom(from);
        }
        if (reading.accepted == 0 && reading.rejected.isEmpty()) {
            throw new InvalidField(
                    "", "the body holds no event; send a JSON object, an array of them, or one per line");
        }
        return new Receipt(reading.accepted, reading.rejected, reading.array);
    }

    private final class Reading {
        private final byte[] body;
        private final ObjIntConsumer<T> taker;
        private final List<Receipt.Rejection> rejected = new ArrayList<>();
        private int accepted;
        private boolean array;

        Reading(byte[] body, ObjIntConsumer<T> taker) {
            this.body = body;
            this.taker = taker;
        }

        /** Reads to the end or to a broken line, and returns where to go on. */
        int readFrom(int from) {
            int endOfLast = from;
            try (JsonParser parser = reader.createParser(body, from, body.length - from)) {
                JsonToken token = parser.nextToken();
                if (from == 0 && token == JsonToken.START_ARRAY) {
                    readArray(parser);
                    return body.length;
                }
                for (; token != null; token = parser.nextToken()) {
                    readOne(parser, 0);
                    endOfLast = from + (int) parser.currentLocation().getByteOffset();
                }
                return body.length;
            } catch (JacksonException e) {
                if (array) {
                    throw JsonFaults.explain(e);
                }
                checkCount();
                reject(JsonFaults.explain(e));
                return nextEventLine(Math.max(from, endOfLast));
            }
        }

        private void readArray(JsonParser parser) {
            array = true;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                readOne(parser, 1);
            }
            if (parser.nextToken() != null) {
                throw new InvalidField("", "there is more after the array; send one array, or one object per line");
            }
        }

        private void readOne(JsonParser parser, int depth) {
            checkCount();
            try {
                T event = reader.readValue(parser);
                taker.accept(RequestJson.present(event), accepted + rejected.size());
                accepted++;
            } catch (InvalidField e) {
                reject(e);
            } catch (JacksonException e) {
                if (JsonFaults.isSyntax(e)) {
                    throw e;
                }
                while (parser.streamReadContext().getNestingDepth() > depth) {
                    parser.nextToken();
                }
                parser.finishToken();
                reject(JsonFaults.explain(e));
            }
        }

        private void checkCount() {
            if (accepted + rejected.size() == Limits.EVENTS_PER_REQUEST) {
                throw Refusal.tooLarge("A request may hold at most 10,000 events. None was accepted.");
            }
        }

        private void reject(InvalidField fault) {
            rejected.add(new Receipt.Rejection(accepted + rejected.size(), String.valueOf(fault.getMessage())));
        }

        /** Passes over the broken event's own line, and over lines that look like the rest of a pretty-printed one. */
        private int nextEventLine(int endOfLast) {
            int at = endOfLast;
            while (at < body.length && Character.isWhitespace(body[at])) {
                at++;
            }
            for (at++; at < body.length; at++) {
                if (body[at - 1] == '\n' && " \t\r\n\"}]".indexOf(body[at]) < 0) {
                    break;
                }
            }
            return at;
        }
    }
}
