package io.tallyline.service.json;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.codec.json.JacksonJsonDecoder;
import org.springframework.util.MimeType;

/** Reads controllers' bodies within the same limits as all other requests. */
public final class RequestDecoder extends JacksonJsonDecoder {
    public RequestDecoder() {
        super(RequestJson.MAPPER);
    }

    @Override
    public Object decode(
            DataBuffer body, ResolvableType type, @Nullable MimeType mimeType, @Nullable Map<String, Object> hints) {
        return ReadingRoom.enter(body.readableByteCount(), () -> super.decode(body, type, mimeType, hints));
    }
}
