package io.tallyline.processing.sql;

import com.zaxxer.hikari.HikariDataSource;
import io.tallyline.service.Causes;
import io.tallyline.service.log.Stream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.StatementCallback;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** One stream's tables, with a connection pool and a migration history of their own. Reads are READ COMMITTED. */
public final class Database implements AutoCloseable {
    /** A deadlock, a lock wait that timed out, and MariaDB's changed record. */
    private static final Set<Integer> LOCK_CONFLICTS = Set.of(1213, 1205, 1020);

    private static final int MOST_TRIES = 5;
    private static final int KEYS_PER_STATEMENT = 2_000;
    private static final String KEYS = "?...";
    private static final int CHARACTERS_PER_STATEMENT = 1 << 20;
    private static final long CLOCK_READ_NANOS = Duration.ofSeconds(10).toNanos();

    private final Stream stream;
    private final HikariDataSource pool;
    private final JdbcTemplate jdbc;
    private final JdbcClient sql;
    private final TransactionTemplate transactions;
    private final AtomicLong conflicts = new AtomicLong();
    private volatile @Nullable ClockReading clock;

    private record ClockReading(long millis, long nanoTime) {}

    private Database(Stream stream, HikariDataSource pool) {
        this.stream = stream;
        this.pool = pool;
        this.jdbc = new JdbcTemplate(pool);
        this.sql = JdbcClient.create(jdbc);
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
    }

    /** Connects by Spring's usual settings, and runs the migrations. */
    public static Database open(Stream stream, Function<String, @Nullable String> settings) {
        HikariDataSource pool = new HikariDataSource(PoolSettings.of(stream, settings));
        try {
            Migrations.run(stream, pool);
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
        return new Database(stream, pool);
    }

    public JdbcClient sql() {
        return sql;
    }

    public JdbcTemplate jdbc() {
        return jdbc;
    }

    /** The name of one of the tables that every stream has. */
    public String table(String name) {
        return stream.label() + "_" + name;
    }

    /** Joins the thread's transaction if it has one. Otherwise the work runs again after a lock conflict. */
    public <T> T transaction(Supplier<T> work) {
        if (TransactionSynchronizationManager.hasResource(pool)) {
            return work.get();
        }
        for (int tries = 1; ; tries++) {
            try {
                return Objects.requireNonNull(transactions.execute(_ -> work.get()));
            } catch (RuntimeException e) {
                SQLException cause = Causes.find(e, SQLException.class);
                if (tries == MOST_TRIES || cause == null || !LOCK_CONFLICTS.contains(cause.getErrorCode())) {
                    throw e;
                }
                conflicts.incrementAndGet();
            }
        }
    }

    public void inTransaction(Runnable work) {
        transaction(() -> {
            work.run();
            return true;
        });
    }

    /** How many transactions were run again after a lock conflict. */
    public long conflicts() {
        return conflicts.get();
    }

    /** Runs a change for each row. The rows of an {@code INSERT ... VALUES} share statements, as in {@link #insert}. */
    public <T> void batch(String statement, Collection<T> rows, Function<T, @Nullable Object[]> values) {
        if (statement.startsWith("INSERT")) {
            insert(statement, rows, values);
        } else {
            rows.forEach(row -> change(Literals.fill(new StringBuilder(), statement, values.apply(row))));
        }
    }

    /**
     * Repeats the {@code (?, ...)} after {@code VALUES} for each row, in statements well within the server's packet size.
     * Returns the number of rows affected, which after {@code INSERT IGNORE} is the number that were new.
     */
    public <T> int insert(String statement, Collection<T> rows, Function<T, @Nullable Object[]> values) {
        int from = statement.indexOf('(', statement.indexOf("VALUES"));
        int to = statement.indexOf(')', statement.lastIndexOf('?')) + 1;
        String template = statement.substring(from, to);
        int affected = 0;
        for (Iterator<T> rest = rows.iterator(); rest.hasNext(); ) {
            StringBuilder text = new StringBuilder().append(statement, 0, from);
            Literals.fill(text, template, values.apply(rest.next()));
            while (rest.hasNext() && text.length() < CHARACTERS_PER_STATEMENT) {
                Literals.fill(text.append(','), template, values.apply(rest.next()));
            }
            affected += change(text.append(statement, to, statement.length()));
        }
        return affected;
    }

    /** Runs a query whose last parameter, written {@code IN (?...)}, takes any number of keys. */
    public void queryIn(String query, Collection<?> keys, RowCallbackHandler row, Object... first) {
        withKeys(query, keys, first)
                .forEach(text -> run(statement -> {
                    try (ResultSet rows = statement.executeQuery(text.toString())) {
                        while (rows.next()) {
                            row.processRow(rows);
                        }
                        return 0;
                    }
                }));
    }

    /** Like {@link #queryIn}, and returns the number of rows that matched. */
    public int updateIn(String statement, Collection<?> keys, Object... first) {
        return withKeys(statement, keys, first).mapToInt(this::change).sum();
    }

    /** The server's time in epoch milliseconds, on which copies agree even when their own clocks do not. */
    public long now() {
        ClockReading reading = clock;
        if (reading == null || System.nanoTime() - reading.nanoTime() > CLOCK_READ_NANOS) {
            long millis = sql.sql("SELECT CAST(UNIX_TIMESTAMP(NOW(3)) * 1000 AS SIGNED)")
                    .query(Long.class)
                    .single();
            reading = new ClockReading(millis, System.nanoTime());
            clock = reading;
        }
        return reading.millis() + (System.nanoTime() - reading.nanoTime()) / 1_000_000;
    }

    public boolean isReachable() {
        return Boolean.TRUE.equals(jdbc.execute((Connection connection) -> connection.isValid(2)));
    }

    private static java.util.stream.Stream<StringBuilder> withKeys(
            String statement, Collection<?> keys, Object[] first) {
        int mark = statement.indexOf(KEYS);
        return keys.stream().gather(Gatherers.windowFixed(KEYS_PER_STATEMENT)).map(part -> {
            StringBuilder text = Literals.fill(new StringBuilder(), statement.substring(0, mark), first);
            part.forEach(key -> Literals.add(text, key).append(','));
            return text.deleteCharAt(text.length() - 1).append(statement, mark + KEYS.length(), statement.length());
        });
    }

    private int change(StringBuilder text) {
        return run(statement -> statement.executeUpdate(text.toString()));
    }

    private int run(StatementCallback<Integer> action) {
        return jdbc.execute((Statement statement) -> {
            statement.setEscapeProcessing(false);
            return action.doInStatement(statement);
        });
    }

    @Override
    public void close() {
        pool.close();
    }
}
