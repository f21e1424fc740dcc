package io.tallyline.processing.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

/** What the tables of every stream do with their rows. */
public final class Rows {
    private Rows() {}

    /** Names are in binary columns, so that they are compared exactly. */
    public static String text(ResultSet row, int column) throws SQLException {
        return new String(row.getBytes(column), UTF_8);
    }

    public static UUID uuid(ResultSet row, int column) throws SQLException {
        ByteBuffer bytes = ByteBuffer.wrap(row.getBytes(column));
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    /** Repeats a {@code DELETE} until nothing is left for it, in transactions short enough to hold up no owner. */
    public static void deleteInSteps(Database database, String statement, int rowsPerStep, Object... values) {
        int deleted;
        do {
            deleted = database.jdbc().update(statement + " LIMIT " + rowsPerStep, values);
        } while (deleted == rowsPerStep);
    }
}
