package io.tallyline.service.http;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Shares one connection between the hot routes and WebFlux, one request at a time, so that replies keep the order of
 * pipelined requests. Everything runs on the connection's event loop.
 */
final class HotConnection extends ChannelDuplexHandler {
    private final HotRoutes routes;
    /** What arrived before the request ahead of it was answered. Nothing more is read meanwhile. */
    private final Queue<Object> early = new ArrayDeque<>();
    /** The latest request, if it was for a hot route. */
    private @Nullable HotExchange exchange;

    private boolean replyOwed;

    HotConnection(HotRoutes routes) {
        this.routes = routes;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (!early.isEmpty() || (replyOwed && message instanceof HttpRequest)) {
            early.add(message);
        } else {
            take(context, message);
        }
    }

    private void take(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            replyOwed = true;
            HotRoute route = request.decoderResult().isSuccess() ? routes.find(request) : null;
            exchange = route == null ? null : new HotExchange(routes, route, request, context, () -> answered(context));
            if (exchange != null) {
                exchange.start();
            }
        }
        if (exchange == null) {
            context.fireChannelRead(message);
        } else if (message instanceof HttpContent content) {
            try {
                exchange.add(content);
            } finally {
                content.release();
            }
        }
    }

    /** Asking for more before Netty stops listening saves two system calls per request. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (exchange == null) {
            context.fireChannelReadComplete();
        } else {
            readOn(context);
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (exchange != null) {
            readOn(context);
        }
        context.fireChannelWritabilityChanged();
    }

    /** Sees WebFlux's replies on their way out. */
    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        boolean interim = message instanceof HttpResponse response
                && response.status().codeClass() == HttpStatusClass.INFORMATIONAL;
        var _ = context.write(message, promise);
        if (message instanceof LastHttpContent && !interim) {
            answered(context);
        }
    }

    private void answered(ChannelHandlerContext context) {
        replyOwed = false;
        if (!early.isEmpty()) {
            context.executor().execute(() -> {
                while (!early.isEmpty() && !(replyOwed && early.peek() instanceof HttpRequest)) {
                    take(context, early.remove());
                }
                readOn(context);
            });
        }
    }

    /** A client that sends ahead, or does not read its replies, is not listened to until that changes. */
    private void readOn(ChannelHandlerContext context) {
        boolean owesNothing = exchange != null && exchange.isClosing();
        if (early.isEmpty() && (owesNothing || context.channel().isWritable())) {
            context.read();
        } else {
            context.channel().config().setAutoRead(false);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        early.forEach(ReferenceCountUtil::release);
        early.clear();
        if (exchange != null) {
            exchange.abandon();
        }
        context.fireChannelInactive();
    }
}
