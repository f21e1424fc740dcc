package io.tallyline.service.http;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.tallyline.service.Limits;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Caller;
import io.tallyline.service.access.Scope;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One request to a hot route, from the key check to the reply. */
final class HotExchange {
    /** Many clients read no reply until they have sent everything, so a refused body is read on, up to a point. */
    private static final long MOST_DISCARDED_BYTES = 8L * Limits.BODY_BYTES;

    private static final Duration BRIEF_WAIT = Duration.ofMillis(100);
    private static final Duration LONGEST_WAIT = Duration.ofMillis(1_500);

    private final HotRoutes routes;
    private final HotRoute route;
    private final HttpRequest request;
    private final ChannelHandlerContext context;
    private final Runnable answered;
    private final BodyCollector body;
    private Caller caller = Caller.ANONYMOUS;
    private boolean refused;
    private boolean bodyWithheld;
    private long discardedBytes;
    private boolean bodyEnded;
    private boolean handled;

    /** The writing of a reply after which the connection is to close. */
    private @Nullable ChannelFuture lastReply;

    HotExchange(
            HotRoutes routes, HotRoute route, HttpRequest request, ChannelHandlerContext context, Runnable answered) {
        this.routes = routes;
        this.route = route;
        this.request = request;
        this.context = context;
        this.answered = answered;
        this.body = new BodyCollector(routes.bodyBytes);
    }

    void start() {
        bodyWithheld = HttpUtil.is100ContinueExpected(request);
        try {
            caller = routes.keys.ofHeader(request.headers().get(HttpHeaderNames.AUTHORIZATION));
            if (route.needs() instanceof List<Scope> needs) {
                caller.require(needs);
            }
            BodyCollector.checkLength(HttpUtil.getContentLength(request, 0L));
        } catch (RuntimeException e) {
            refuse(e);
            return;
        }
        if (bodyWithheld) {
            bodyWithheld = false;
            var _ = context.writeAndFlush(
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    void add(HttpContent content) {
        bodyEnded = content instanceof LastHttpContent;
        closeIfOver();
        if (refused) {
            discardedBytes += content.content().readableBytes();
        }
        if (content.decoderResult().isFailure() || discardedBytes > MOST_DISCARDED_BYTES) {
            var _ = context.close();
        } else if (!refused) {
            try {
                body.add(content.content());
                if (bodyEnded) {
                    handle();
                }
            } catch (RuntimeException e) {
                refuse(e);
            }
        }
    }

    /** Whether the connection only waits for the rest of a refused body. */
    boolean isClosing() {
        return lastReply != null && !bodyEnded;
    }

    /** The client has gone. A whole request is still served. */
    void abandon() {
        if (!handled) {
            body.take();
        }
    }

    private void handle() {
        handled = true;
        routes.unanswered.increment();
        if (body.size() <= BatchQueue.SMALL_BYTES) {
            answerWith(call());
        } else {
            BatchQueue.join(context.executor(), waited -> answerWith(callAfter(waited)));
        }
    }

    private CompletableFuture<Reply> call() {
        try {
            return route.handler().apply(new HotRequest(request, context.channel(), caller, body.take()));
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** The log's own deadline starts with the call, and so does not allow for a long wait before it. */
    private CompletableFuture<Reply> callAfter(Duration waited) {
        if (waited.compareTo(LONGEST_WAIT) > 0) {
            body.take();
            return CompletableFuture.failedFuture(
                    Refusal.unavailable(
                            "Requests are arriving faster than this copy can read them. Nothing of this one was accepted; try again shortly."));
        }
        if (waited.compareTo(BRIEF_WAIT) < 0) {
            return call();
        }
        var late = new CompletableFuture<Reply>()
                .completeOnTimeout(
                        Problems.of(Refusal.unacknowledged()),
                        Limits.ACKNOWLEDGEMENT.minus(waited).toNanos(),
                        TimeUnit.NANOSECONDS);
        return call().applyToEither(late, reply -> reply);
    }

    private void answerWith(CompletableFuture<Reply> pending) {
        var _ = pending.whenCompleteAsync(
                (reply, failure) -> {
                    routes.unanswered.decrement();
                    try {
                        send(failure == null ? reply : Problems.of(failure));
                    } catch (IllegalArgumentException badHeader) {
                        send(Problems.of(badHeader));
                    }
                },
                pending.isDone() ? Runnable::run : context.executor());
    }

    private void refuse(RuntimeException cause) {
        refused = true;
        body.take();
        send(Problems.of(cause));
    }

    private void send(Reply reply) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(reply.status()),
                request.method().equals(HttpMethod.HEAD)
                        ? Unpooled.EMPTY_BUFFER
                        : Unpooled.wrappedBuffer(reply.body()));
        reply.headers().forEach(response.headers()::set);
        response.headers().setInt(HttpHeaderNames.CONTENT_LENGTH, reply.body().length);
        // After a refusal there is no telling whether a client that waited for leave will send its body.
        boolean keepAlive = HttpUtil.isKeepAlive(request) && !bodyWithheld && routes.isRunning();
        HttpUtil.setKeepAlive(response.headers(), request.protocolVersion(), keepAlive);
        if (keepAlive) {
            var _ = context.writeAndFlush(response, context.voidPromise());
            answered.run();
        } else {
            lastReply = context.writeAndFlush(response);
            if (!bodyEnded && context.channel() instanceof DuplexChannel socket) {
                // For a client that sends no more, and reads to the end.
                var _ = lastReply.addListener(_ -> {
                    var _ = socket.shutdownOutput();
                });
            }
            closeIfOver();
        }
    }

    /** To close with part of the body unread would reset the connection, and the client would lose the reply. */
    private void closeIfOver() {
        if (lastReply != null && (bodyEnded || bodyWithheld)) {
            var _ = lastReply.addListener(ChannelFutureListener.CLOSE);
        }
    }
}
