package io.tallyline.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP server on loopback that records every call, and answers 200 unless it is told otherwise. */
public final class WebhookReceiver implements AutoCloseable {
    /** @param path with its query */
    public record Call(String method, String path, Headers headers, String body) {
        public String header(String name) {
            return headers.getFirst(name);
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }
    }

    public record Answer(int status, Map<String, String> headers, String body) {
        /** Closes the connection without a reply, so that the caller cannot know the result. */
        public static final Answer HANG_UP = status(0);

        public static Answer status(int status) {
            return new Answer(status, Map.of(), "");
        }

        public static Answer json(int status, String body) {
            return new Answer(status, Map.of("Content-Type", "application/json"), body);
        }

        /** Holds the call open until the receiver closes. */
        public static Answer never() {
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            return HANG_UP;
        }

        public Answer withHeader(String name, String value) {
            var more = new HashMap<>(headers);
            more.put(name, value);
            return new Answer(status, more, body);
        }
    }

    private final List<Call> calls = Collections.synchronizedList(new ArrayList<>());
    private final Queue<Answer> next = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpServer server;
    private volatile Function<Call, Answer> script = _ -> Answer.status(200);

    public WebhookReceiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Ports.LOOPBACK), 0), 1_000);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    /** The address, without a trailing slash. Every path below it is served. */
    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort();
    }

    /** Gives these answers to the next calls, one each. */
    public void answerNext(Answer... answers) {
        next.addAll(List.of(answers));
    }

    /** Decides the answers from now on. It runs after the call is recorded, and may block to hold the call open. */
    public void answerWith(Function<Call, Answer> answers) {
        script = answers;
    }

    /** All calls so far, in order of arrival, whatever they were answered. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    public List<Call> calls(Predicate<Call> wanted) {
        return calls().stream().filter(wanted).toList();
    }

    /** Waits for at least so many calls, and gives all of them. */
    public List<Call> awaitCalls(int count) {
        return awaitCalls(count, _ -> true);
    }

    public List<Call> awaitCalls(int count, Predicate<Call> wanted) {
        return Patience.await(count + " calls").until(() -> calls(wanted), found -> found.size() >= count);
    }

    /** Forgets the calls and the scripted answers. */
    public void reset() {
        calls.clear();
        next.clear();
        script = _ -> Answer.status(200);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            var call = new Call(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Answer queued = next.poll();
            calls.add(call);
            Answer answer = queued == null ? script.apply(call) : queued;
            if (!answer.equals(Answer.HANG_UP)) {
                byte[] body = answer.body().getBytes(UTF_8);
                answer.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }
}
