package io.tallyline.bench.visits;

import io.tallyline.bench.Child;
import io.tallyline.bench.Rig;
import io.tallyline.servers.LocalRedis;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.core.env.Environment;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;

/** The plain design: Spring MVC, and for each visit a look-up of the URL's key and an INCR. Nothing reaches a disk. */
@RestController
@EnableAutoConfiguration
public class PlainCounter {
    static final String NAME = "plain design";

    private static final int THREADS = 64;

    private final RedisClient redis;

    record Visit(
            String url,
            @Nullable String ip,
            @Nullable String userAgent,
            @Nullable String referrer) {}

    record Count(String url, long today) {}

    PlainCounter(Environment environment) {
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(THREADS);
        pool.setMaxIdle(THREADS);
        redis = RedisClient.builder()
                .hostAndPort(Ports.LOOPBACK, environment.getRequiredProperty("redis.port", Integer.class))
                .clientConfig(DefaultJedisClientConfig.builder()
                        .password(environment.getRequiredProperty("redis.password"))
                        .build())
                .poolConfig(pool)
                .build();
    }

    public static void main(String[] arguments) {
        SpringApplication.run(PlainCounter.class, arguments);
    }

    static Child start(Rig rig, LocalRedis redis, int port) throws IOException {
        return rig.start(
                "plain",
                port,
                Child.java(
                        PlainCounter.class,
                        "--server.address=" + Ports.LOOPBACK,
                        "--server.port=" + port,
                        "--spring.main.web-application-type=servlet",
                        "--server.tomcat.threads.max=" + THREADS,
                        "--server.tomcat.max-keep-alive-requests=-1",
                        "--redis.port=" + redis.port()),
                Map.of("REDIS_PASSWORD", redis.password()));
    }

    @PostMapping("/visit")
    void visit(@RequestBody Visit visit) {
        redis.incr(counter(visit.url(), redis.get("key:" + visit.url())));
    }

    @PostMapping("/visits")
    void visits(@RequestBody List<Visit> visits) {
        List<String> keys =
                redis.mget(visits.stream().map(visit -> "key:" + visit.url()).toArray(String[]::new));
        // A new URL needs a connection of its own, and the pipelines may hold them all.
        List<String> counters = IntStream.range(0, visits.size())
                .mapToObj(i -> counter(visits.get(i).url(), keys.get(i)))
                .toList();
        try (AbstractPipeline pipeline = redis.pipelined()) {
            counters.forEach(pipeline::incr);
        }
    }

    @GetMapping("/count")
    Count count(@RequestParam String url) {
        return new Count(url, redis.get("key:" + url) instanceof String count ? Long.parseLong(count) : 0);
    }

    @GetMapping("/total")
    long total() {
        return redis.mget(redis.keys("count:*").toArray(String[]::new)).stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    private String counter(String url, @Nullable String key) {
        if (key == null) {
            redis.setnx("key:" + url, Long.toString(redis.incr("keys")));
            return counter(url, redis.get("key:" + url));
        }
        return "count:" + key + ":" + LocalDate.now(ZoneOffset.UTC);
    }
}
