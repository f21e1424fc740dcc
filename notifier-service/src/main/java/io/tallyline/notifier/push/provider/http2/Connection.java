package io.tallyline.notifier.push.provider.http2;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http2.DefaultHttp2FrameReader;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2FrameReader;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.tallyline.service.Causes;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One HTTP/2 connection and the requests that are open on it. */
final class Connection extends Http2FrameAdapter {

    private static final int LAST_STREAM_ID = Integer.MAX_VALUE - 2;

    /** A router may drop a quiet connection without a word, and the next requests would then be of unknown fate. */
    private static final long MAX_IDLE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Http2Client client;
    private final Duration timeout;
    private final IntObjectMap<Exchange> open = new IntObjectHashMap<>(512);
    private final Http2FrameReader reader = new DefaultHttp2FrameReader();
    private final Frames frames = new Frames();
    private int nextStream = 1;
    private @Nullable ChannelHandlerContext ready;
    private long lastUsedNanos = System.nanoTime();
    private String fault = "the connection was closed";
    private boolean retired;
    private boolean useful;
    private boolean starved;

    Connection(Http2Client client, Duration timeout) {
        this.client = client;
        this.timeout = timeout;
    }

    void install(ChannelPipeline pipeline) {
        pipeline.addLast(new ByteToMessageDecoder() {
            @Override
            protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> none)
                    throws Http2Exception {
                reader.readFrame(context, bytes, Connection.this);
            }

            @Override
            public void channelActive(ChannelHandlerContext context) {
                var watch = context.executor().scheduleWithFixedDelay(() -> watch(context), 1, 1, TimeUnit.SECONDS);
                var _ = context.channel().closeFuture().addListener(_ -> watch.cancel(false));
                frames.flush(context);
            }

            @Override
            public void channelReadComplete(ChannelHandlerContext context) {
                discardSomeReadBytes();
                client.pump();
                frames.flush(context);
            }

            @Override
            public void userEventTriggered(ChannelHandlerContext context, Object event) {
                if (event instanceof SslHandshakeCompletionEvent handshake && !handshake.isSuccess()) {
                    blame(handshake.cause());
                }
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                blame(cause);
                close(context);
            }
        });
    }

    void takeFrom(Queue<Exchange> queue) {
        ChannelHandlerContext context = ready;
        if (context == null || retired || queue.isEmpty() || !context.channel().isActive()) {
            return;
        }
        try {
            long now = System.nanoTime();
            while (!retired && !queue.isEmpty() && frames.hasRoom(open.size(), queue.element().body)) {
                Exchange exchange = queue.remove();
                exchange.startedNanos = now;
                lastUsedNanos = now;
                open.put(nextStream, exchange);
                frames.request(nextStream, exchange.headers, exchange.body);
                retired = nextStream >= LAST_STREAM_ID;
                nextStream += 2;
            }
            // A server that never makes room is as good as away.
            starved = open.isEmpty() && !queue.isEmpty();
            frames.flush(context);
        } catch (Http2Exception e) {
            blame(e);
            close(context);
        }
    }

    private void watch(ChannelHandlerContext context) {
        long now = System.nanoTime();
        long limit = timeout.toNanos();
        boolean unanswered = (ready == null || starved)
                ? now - lastUsedNanos > limit
                : open.values().stream().anyMatch(exchange -> now - exchange.startedNanos > limit);
        if (unanswered) {
            fault = "no answer within " + timeout.toSeconds() + " s";
            useful = false;
            close(context);
        } else if (open.isEmpty() && (retired || now - lastUsedNanos > MAX_IDLE_NANOS)) {
            close(context);
        }
    }

    private void close(ChannelHandlerContext context) {
        retired = true;
        var _ = context.channel().close();
    }

    /** Only the server's settings say how many streams it allows. */
    @Override
    public void onSettingsRead(ChannelHandlerContext context, Http2Settings settings) throws Http2Exception {
        frames.accept(settings);
        ready = context;
    }

    @Override
    public void onWindowUpdateRead(ChannelHandlerContext context, int stream, int bytes) {
        if (stream == 0) {
            frames.widenWindow(bytes);
        }
    }

    @Override
    public void onPingRead(ChannelHandlerContext context, long data) {
        frames.pong(data);
    }

    @Override
    public void onHeadersRead(
            ChannelHandlerContext context,
            int stream,
            Http2Headers headers,
            int dependency,
            short weight,
            boolean exclusive,
            int padding,
            boolean last) {
        onHeadersRead(context, stream, headers, padding, last);
    }

    @Override
    public void onHeadersRead(
            ChannelHandlerContext context, int stream, Http2Headers headers, int padding, boolean last) {
        Exchange exchange = open.get(stream);
        if (exchange != null) {
            exchange.read(headers);
            finishIf(last, stream);
        }
    }

    @Override
    public int onDataRead(ChannelHandlerContext context, int stream, ByteBuf data, int padding, boolean last) {
        int bytes = data.readableBytes() + padding;
        frames.consumed(bytes);
        Exchange exchange = open.get(stream);
        if (exchange != null) {
            exchange.read(data);
            finishIf(last, stream);
        }
        return bytes;
    }

    private void finishIf(boolean last, int stream) {
        if (last) {
            useful = true;
            open.remove(stream).finish();
        }
    }

    @Override
    public void onRstStreamRead(ChannelHandlerContext context, int stream, long error) {
        abandon(stream, error == Http2Error.REFUSED_STREAM.code());
    }

    @Override
    public void onGoAwayRead(ChannelHandlerContext context, int lastStream, long error, ByteBuf debugData) {
        retired = true;
        List.copyOf(open.keySet()).stream()
                .filter(stream -> stream > lastStream)
                .forEach(stream -> abandon(stream, true));
        if (!useful && open.isEmpty()) {
            close(context);
        }
    }

    private void abandon(int stream, boolean unseen) {
        Exchange exchange = open.remove(stream);
        if (exchange == null) {
            return;
        }
        if (unseen && exchange.mayGoAgain()) {
            client.requeue(exchange);
        } else {
            exchange.fail("the server dropped the request");
        }
    }

    void blame(Throwable cause) {
        fault = Causes.describe(cause);
    }

    void failOpen() {
        open.values().forEach(exchange -> exchange.fail(fault));
        open.clear();
    }

    String fault() {
        return fault;
    }

    boolean wasReady() {
        return ready != null;
    }

    boolean wasUseful() {
        return useful;
    }

    boolean isBusy() {
        return !open.isEmpty();
    }

    boolean isRetired() {
        return retired;
    }
}
