package io.tallyline.processing.redis;

import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.tallyline.service.Causes;
import io.tallyline.service.Loop;
import io.tallyline.service.config.Settings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Redis behind a circuit breaker. It holds nothing that cannot be rebuilt, so it may be away at any time, start-up
 * included: every call then fails quickly with {@link Away}, and the caller goes on without it.
 */
@Lazy
@Component
public final class Redis implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Redis.class);

    private final String prefix;
    private final RedisSettings settings;
    private final Loop connector = new Loop("redis-connect", Duration.ofMillis(500), this::connect);
    private final CircuitBreaker breaker = CircuitBreaker.of(
            "redis",
            CircuitBreakerConfig.custom()
                    .slidingWindowSize(10)
                    .minimumNumberOfCalls(3)
                    .waitDurationInOpenState(Duration.ofSeconds(1))
                    .permittedNumberOfCallsInHalfOpenState(1)
                    .writableStackTraceEnabled(false)
                    .build());
    private volatile @Nullable RedissonClient client;
    private boolean closed;

    /** Redis did not answer. Whether a write took effect is unknown. */
    public static final class Away extends RuntimeException {
        Away(@Nullable Throwable cause) {
            super("Redis is away", cause, false, false);
        }
    }

    public Redis(Settings settings, Environment environment) {
        this.prefix = settings.namespace() + ":";
        this.settings = RedisSettings.of(environment);
        breaker.getEventPublisher().onStateTransition(change -> {
            if (change.getStateTransition() == CircuitBreaker.StateTransition.CLOSED_TO_OPEN) {
                log.warn("Redis is away; MySQL answers in its place");
            } else if (change.getStateTransition().getToState() == CircuitBreaker.State.CLOSED) {
                log.info("Redis is back");
            }
        });
        connector.start();
    }

    /** The key's full name, within this system's namespace. */
    public String key(String name) {
        return prefix + name;
    }

    /** Blocks. The client's default codec is plain strings. */
    public <T extends @Nullable Object> T call(Function<RedissonClient, T> command) {
        RedissonClient connected = client;
        if (connected == null) {
            throw new Away(null);
        }
        try {
            return breaker.executeSupplier(() -> command.apply(connected));
        } catch (RedisException | CallNotPermittedException e) {
            log.debug("A Redis call failed: {}", Causes.describe(e));
            throw new Away(e);
        }
    }

    public boolean isReachable() {
        return call(redis -> redis.getKeys().countExists(key("health"))) >= 0;
    }

    /** Once it has connected, Redisson reconnects by itself. */
    private synchronized void connect() {
        if (client == null && !closed) {
            client = Redisson.create(settings.toConfig());
        }
    }

    @Override
    public void close() {
        connector.close();
        synchronized (this) {
            closed = true;
            if (client != null) {
                client.shutdown(0, 1, TimeUnit.SECONDS);
            }
        }
    }
}
