package io.tallyline.processing.sql;

import io.tallyline.service.log.Stream;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Brings a stream's tables up to date, from {@code db/processing} and {@code db/<stream>}. */
final class Migrations {
    private Migrations() {}

    /** Flyway's own lock does not cover the making of its history table, at which copies that start together would meet. */
    static void run(Stream stream, DataSource pool) {
        String lock = "CONCAT('tallyline-" + stream.label() + "-', CRC32(DATABASE()))";
        new JdbcTemplate(pool).execute((ConnectionCallback<Boolean>) connection -> {
            JdbcTemplate holder = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
            holder.execute("DO GET_LOCK(" + lock + ", 60)");
            try {
                return migrate(stream, pool);
            } finally {
                release(holder, lock);
            }
        });
    }

    private static boolean migrate(Stream stream, DataSource pool) {
        return Flyway.configure()
                .dataSource(pool)
                .table(stream.label() + "_schema_history")
                .locations("classpath:db/processing", "classpath:db/" + stream.label())
                .placeholders(Map.of("stream", stream.label()))
                // The schema is not empty once another stream has its tables in it.
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load()
                .migrate()
                .success;
    }

    private static void release(JdbcTemplate holder, String lock) {
        try {
            holder.execute("DO RELEASE_LOCK(" + lock + ")");
        } catch (DataAccessException e) {
            // During a long migration the server ends this silent connection, and the lock with it.
        }
    }
}
