package io.tallyline.counter.sheet;

import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import java.util.Objects;
import org.springframework.jdbc.core.JdbcTemplate;

/** Statements that may touch millions of rows. */
public final class Bulk {
    private static final int ROWS_PER_STATEMENT = 50_000;

    private Bulk() {}

    /** Hands over rows as they arrive, where the driver would otherwise hold them all. */
    public static JdbcTemplate streaming(Database database) {
        JdbcTemplate jdbc =
                new JdbcTemplate(Objects.requireNonNull(database.jdbc().getDataSource()));
        jdbc.setFetchSize(Integer.MIN_VALUE);
        return jdbc;
    }

    /** Runs a change in pieces that end well before the connection's timeout, until no row matches. */
    public static void repeat(Database database, String statement, Object... parameters) {
        Rows.deleteInSteps(database, statement, ROWS_PER_STATEMENT, parameters);
    }
}
