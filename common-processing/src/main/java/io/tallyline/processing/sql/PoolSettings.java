package io.tallyline.processing.sql;

import com.zaxxer.hikari.HikariConfig;
import io.tallyline.service.config.SettingsError;
import io.tallyline.service.log.Stream;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a stream connects to MySQL. */
final class PoolSettings {
    private PoolSettings() {}

    static HikariConfig of(Stream stream, Function<String, @Nullable String> settings) {
        String url = settings.apply("spring.datasource.url");
        if (url == null) {
            throw new SettingsError(
                    "Set spring.datasource.url (or SPRING_DATASOURCE_URL) to the MySQL database to use.");
        }
        HikariConfig config = new HikariConfig();
        config.setPoolName(stream.label());
        config.setJdbcUrl(url);
        config.setUsername(settings.apply("spring.datasource.username"));
        config.setPassword(settings.apply("spring.datasource.password"));
        config.setMaximumPoolSize(Integer.parseInt(
                Objects.requireNonNullElse(settings.apply("spring.datasource.hikari.maximum-pool-size"), "12")));
        config.setMinimumIdle(2);
        config.setConnectionTimeout(2_000);
        config.setValidationTimeout(1_000);
        config.setInitializationFailTimeout(30_000);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        // The server ends a silent connection, so a process that froze inside a transaction lets go of its locks.
        config.setConnectionInitSql(
                "SET SESSION wait_timeout = 45, innodb_lock_wait_timeout = 10, time_zone = '+00:00',"
                        + " sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'");
        config.setKeepaliveTime(30_000);

        config.addDataSourceProperty("useLocalSessionState", "true");
        // The driver's own buffer asks the socket what is available before every read.
        config.addDataSourceProperty("useReadAheadInput", "false");
        config.addDataSourceProperty("useUnbufferedInput", "false");
        config.addDataSourceProperty("cachePrepStmts", "true");
        config.addDataSourceProperty("maintainTimeStats", "false");
        config.addDataSourceProperty("characterEncoding", "UTF-8");
        config.addDataSourceProperty("connectTimeout", "2000");
        config.addDataSourceProperty("socketTimeout", "120000");
        config.addDataSourceProperty("openTelemetry", "DISABLED");
        return config;
    }
}
