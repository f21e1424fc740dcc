package io.tallyline.processing.redis;

import io.netty.buffer.Unpooled;
import java.nio.charset.Charset;
import org.redisson.client.codec.StringCodec;
import org.redisson.client.protocol.Encoder;

/**
 * Strings, in buffers that the garbage collector frees. Redisson's own codec takes them from Netty's pool, and a batch
 * that fails because Redis is away does not always give them back.
 */
public final class TextCodec extends StringCodec {
    private final Encoder encoder;

    public TextCodec(Charset charset) {
        super(charset);
        this.encoder = value -> Unpooled.wrappedBuffer(value.toString().getBytes(charset));
    }

    @Override
    public Encoder getValueEncoder() {
        return encoder;
    }
}
