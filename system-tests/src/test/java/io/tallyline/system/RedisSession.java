package io.tallyline.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.servers.Ports;
import io.tallyline.servers.SharedServers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Talks to one Redis node as redis-cli would, for the commands that a cluster client hides. */
public final class RedisSession implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader replies;

    public RedisSession(int port) throws IOException {
        this(port, SharedServers.get().redisPassword());
    }

    public RedisSession(int port, String password) throws IOException {
        socket = new Socket(InetAddress.ofLiteral(Ports.LOOPBACK), port);
        socket.setSoTimeout(10_000);
        replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        call("AUTH " + password);
    }

    /** The reply's values, flattened. */
    public List<String> call(String command) throws IOException {
        socket.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
        return read();
    }

    public List<String> read() throws IOException {
        String line = replies.readLine();
        String rest = line.substring(1);
        List<String> values = new ArrayList<>();
        switch (line.charAt(0)) {
            case '-' -> throw new IOException(rest);
            case '*' -> {
                for (int left = Integer.parseInt(rest); left > 0; left--) {
                    values.addAll(read());
                }
            }
            case '$' -> {
                StringBuilder text = new StringBuilder();
                while (text.length() < Integer.parseInt(rest)) {
                    text.append((char) replies.read());
                }
                replies.readLine();
                values.add(text.toString());
            }
            default -> values.add(rest);
        }
        return values;
    }

    public List<String> audienceSets(String namespace) throws IOException {
        return call("KEYS " + namespace + ":audience:*}");
    }

    public long members(String namespace) throws IOException {
        long members = 0;
        for (String set : audienceSets(namespace)) {
            members += Long.parseLong(call("SCARD " + set).getFirst());
        }
        return members;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
