package io.tallyline.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one request in flight on each connection, from one thread. Unlike wrk it waits for the last replies, so the
 * number that was sent is exact, and it draws every body afresh at little cost to the cores that it shares.
 */
public final class HttpLoad {
    private static final int PATIENCE_MILLIS = 30_000;

    private final int port;
    private final int connections;
    private final String headers;
    private final Text body = new Text();

    public interface Requests {
        /** Writes the next body, if there is one, and returns the method and path; null when there are no more. */
        @Nullable
        String next(Text body);
    }

    private static final class Connection {
        final SocketChannel channel = SocketChannel.open();
        ByteBuffer out = ByteBuffer.allocateDirect(1 << 16);
        final ByteBuffer in = ByteBuffer.allocate(1 << 18);

        Connection() throws IOException {}
    }

    /** @param headers whole lines, to be sent with every request */
    public HttpLoad(int port, int connections, String headers) {
        this.port = port;
        this.connections = connections;
        this.headers =
                " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" + headers + "Content-Length: ";
    }

    /** Sends for a time. Returns the number of requests, all of which were answered with 2xx or 302. */
    public long run(Duration time, Requests requests) throws IOException {
        long started = System.nanoTime();
        return run(text -> System.nanoTime() - started < time.toNanos() ? requests.next(text) : null);
    }

    public long run(Requests requests) throws IOException {
        long answered = 0;
        try (Selector selector = Selector.open()) {
            int busy = 0;
            for (int i = 0; i < connections; i++) {
                Connection connection = new Connection();
                connection
                        .channel
                        .setOption(StandardSocketOptions.TCP_NODELAY, true)
                        .connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
                busy += send(
                                connection
                                        .channel
                                        .configureBlocking(false)
                                        .register(selector, SelectionKey.OP_READ, connection),
                                requests)
                        ? 1
                        : 0;
            }
            while (busy > 0) {
                if (selector.select(PATIENCE_MILLIS) == 0) {
                    throw new IOException("no reply for " + PATIENCE_MILLIS + " ms");
                }
                for (SelectionKey key : selector.selectedKeys()) {
                    if (key.isWritable()) {
                        flush(key);
                    } else if (readReply((Connection) key.attachment())) {
                        answered++;
                        busy -= send(key, requests) ? 0 : 1;
                    }
                }
                selector.selectedKeys().clear();
            }
        }
        return answered;
    }

    private boolean send(SelectionKey key, Requests requests) throws IOException {
        Connection connection = (Connection) key.attachment();
        body.clear();
        String target = requests.next(body);
        if (target == null) {
            connection.channel.close();
            return false;
        }
        byte[] head = (target + headers + body.size() + "\r\n\r\n").getBytes(ISO_8859_1);
        if (connection.out.capacity() < head.length + body.size()) {
            connection.out = ByteBuffer.allocateDirect(2 * (head.length + body.size()));
        }
        connection.out.clear().put(head).put(body.buffer(), 0, body.size()).flip();
        flush(key);
        return true;
    }

    private static void flush(SelectionKey key) throws IOException {
        Connection connection = (Connection) key.attachment();
        connection.channel.write(connection.out);
        key.interestOps(connection.out.hasRemaining() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
    }

    /** Returns whether the whole reply has come. */
    private static boolean readReply(Connection connection) throws IOException {
        if (connection.channel.read(connection.in) < 0) {
            throw new IOException("the server closed a connection");
        }
        String reply = new String(connection.in.array(), 0, connection.in.position(), ISO_8859_1);
        int bodyAt = reply.indexOf("\r\n\r\n") + 4;
        if (bodyAt < 4) {
            return false;
        }
        int lengthAt =
                Math.max(reply.indexOf("ontent-length: ", 0, bodyAt), reply.indexOf("ontent-Length: ", 0, bodyAt));
        boolean whole = lengthAt < 0
                ? reply.endsWith("0\r\n\r\n") && reply.length() > bodyAt
                : reply.length() - bodyAt
                        == Integer.parseInt(
                                reply, lengthAt + "ontent-length: ".length(), reply.indexOf('\r', lengthAt), 10);
        if (whole && !reply.startsWith("HTTP/1.1 2") && !reply.startsWith("HTTP/1.1 302")) {
            throw new IOException("a request was refused:\n" + reply);
        }
        if (whole) {
            connection.in.clear();
        }
        return whole;
    }
}
