package io.tallyline.notifier.push.provider.http2;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.DefaultHttp2HeadersEncoder;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Flags;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import org.jspecify.annotations.Nullable;

/**
 * What one connection writes, gathered in one buffer until it is flushed, and the limits that the server has set on it.
 * A request is written whole or not at all. That needs no state per stream, which in Netty's encoder costs more than TLS.
 */
final class Frames {
    private static final int MOST_STREAMS = 100;
    private static final int FRAME_BYTES = Http2CodecUtil.DEFAULT_MAX_FRAME_SIZE;

    /** How much the server may send ahead, in all and on a stream. */
    private static final int OWN_WINDOW = 1 << 24;

    private static final Http2Flags NONE = new Http2Flags();
    private static final Http2Flags ACK = new Http2Flags().ack(true);
    private static final Http2Flags END_OF_HEADERS = new Http2Flags().endOfHeaders(true);
    private static final Http2Flags END_OF_STREAM = new Http2Flags().endOfStream(true);

    private final DefaultHttp2HeadersEncoder hpack = new DefaultHttp2HeadersEncoder();
    private final ByteBuf block = Unpooled.buffer();
    private final ByteBuf out = Unpooled.buffer();
    private long window = Http2CodecUtil.DEFAULT_WINDOW_SIZE;
    private int streamWindow = Http2CodecUtil.DEFAULT_WINDOW_SIZE;
    private long mostStreams = MOST_STREAMS;
    private int unreturned;

    /** Headers that are all in HPACK's table, so that {@link #block} stands for them until the table changes. */
    private @Nullable Http2Headers indexed;

    Frames() {
        out.writeBytes(Http2CodecUtil.connectionPrefaceBuf());
        start(2 * Http2CodecUtil.SETTING_ENTRY_LENGTH, Http2FrameTypes.SETTINGS, NONE, 0)
                .writeChar(Http2CodecUtil.SETTINGS_ENABLE_PUSH)
                .writeInt(0)
                .writeChar(Http2CodecUtil.SETTINGS_INITIAL_WINDOW_SIZE)
                .writeInt(OWN_WINDOW);
        widenOwnWindow(OWN_WINDOW);
    }

    void accept(Http2Settings settings) throws Http2Exception {
        if (settings.maxConcurrentStreams() instanceof Long streams) {
            mostStreams = Math.min(MOST_STREAMS, streams);
        }
        if (settings.initialWindowSize() instanceof Integer bytes) {
            streamWindow = bytes;
        }
        if (settings.headerTableSize() instanceof Long bytes) {
            hpack.maxHeaderTableSize(Math.min(bytes, Http2CodecUtil.DEFAULT_HEADER_TABLE_SIZE));
            indexed = null;
        }
        start(0, Http2FrameTypes.SETTINGS, ACK, 0);
    }

    void widenWindow(int bytes) {
        window += bytes;
    }

    boolean hasRoom(int openStreams, byte[] body) {
        return openStreams < mostStreams && body.length <= Math.min(window, streamWindow);
    }

    @SuppressWarnings("ReferenceEquality") // The requests of a call share one object, which never changes.
    void request(int stream, Http2Headers headers, byte[] body) throws Http2Exception {
        if (headers != indexed) {
            hpack.encodeHeaders(stream, headers, block.clear());
            indexed = block.readableBytes() == headers.size() ? headers : null;
        }
        start(block.readableBytes(), Http2FrameTypes.HEADERS, END_OF_HEADERS, stream)
                .writeBytes(block, 0, block.readableBytes());
        for (int from = 0; from < body.length; from += FRAME_BYTES) {
            int length = Math.min(FRAME_BYTES, body.length - from);
            start(length, Http2FrameTypes.DATA, from + length == body.length ? END_OF_STREAM : NONE, stream)
                    .writeBytes(body, from, length);
        }
        window -= body.length;
    }

    void consumed(int bytes) {
        unreturned += bytes;
        if (unreturned >= OWN_WINDOW / 2) {
            widenOwnWindow(unreturned);
            unreturned = 0;
        }
    }

    void pong(long data) {
        start(Long.BYTES, Http2FrameTypes.PING, ACK, 0).writeLong(data);
    }

    /** A write that fails closes the connection, which fails its requests. */
    void flush(ChannelHandlerContext context) {
        if (out.isReadable()) {
            var _ = context.writeAndFlush(
                    context.alloc().heapBuffer(out.readableBytes()).writeBytes(out), context.voidPromise());
            out.clear();
        }
    }

    private void widenOwnWindow(int bytes) {
        start(Integer.BYTES, Http2FrameTypes.WINDOW_UPDATE, NONE, 0).writeInt(bytes);
    }

    private ByteBuf start(int length, byte type, Http2Flags flags, int stream) {
        Http2CodecUtil.writeFrameHeader(out, length, type, flags, stream);
        return out;
    }
}
