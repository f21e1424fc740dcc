package io.tallyline.system.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tallyline.servers.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes TCP connections on to a server on loopback, and lets a fault step in at a chosen request. */
final class Relay implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral(Ports.LOOPBACK);

    /** Both protocols name a request in its first bytes. */
    private static final int HEAD_BYTES = 1024;

    private final ServerSocket listener;
    private final int serverPort;
    private volatile @Nullable Predicate<String> watcher;

    Relay(int serverPort) {
        this.serverPort = serverPort;
        try {
            listener = new ServerSocket(Ports.free(), 200, LOOPBACK);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread.ofPlatform().daemon().start(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    /**
     * Shows the watcher the start of each request before the server gets it, so it can hold the request by blocking. If
     * it returns true the server still does the work, and the connection is cut in place of the reply.
     */
    void watch(@Nullable Predicate<String> watcher) {
        this.watcher = watcher;
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> serve(client));
            }
        } catch (IOException closed) {
            // The run is over.
        }
    }

    private void serve(Socket client) {
        try (client;
                Socket server = new Socket(LOOPBACK, serverPort)) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            var cut = new AtomicBoolean();
            Thread.startVirtualThread(() -> passReplies(server, client, cut));
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = client.getInputStream().read(buffer)) > 0; ) {
                Predicate<String> current = watcher;
                if (current != null && current.test(new String(buffer, 0, Math.min(length, HEAD_BYTES), ISO_8859_1))) {
                    cut.set(true);
                }
                server.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException gone) {
            // One side went away, and the other learns it from the close.
        }
    }

    private static void passReplies(Socket server, Socket client, AtomicBoolean cut) {
        try (server;
                client) {
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = server.getInputStream().read(buffer)) > 0 && !cut.get(); ) {
                client.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException gone) {
            // As for requests.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
