package io.tallyline.launcher.backup;

import io.tallyline.launcher.CommandError;
import io.tallyline.processing.ledger.Positions;
import io.tallyline.servers.DatabaseLogin;
import io.tallyline.service.log.Stream;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Properties;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Fills an empty database with the tables of a backup. */
final class TableLoad implements AutoCloseable {
    private static final int BATCH_BYTES = 1 << 20;
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final Connection connection;

    TableLoad(DatabaseLogin login) throws SQLException {
        var options = new Properties();
        options.setProperty("user", login.username());
        options.setProperty("password", login.password());
        options.setProperty("rewriteBatchedStatements", "true");
        options.setProperty(
                "sessionVariables",
                "time_zone='+00:00',foreign_key_checks=0,sql_mode='STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'");
        connection = DriverManager.getConnection(login.url(), options);
    }

    void requireEmpty() throws SQLException {
        if (!Table.names(connection).isEmpty()) {
            throw new CommandError(
                    "The database " + connection.getCatalog() + " has tables. Restore into an empty one.");
        }
    }

    void load(InputStream entry) throws SQLException {
        try (JsonParser in = MAPPER.createParser(entry)) {
            Table table = MAPPER.readValue(in, Table.class);
            try (var statement = connection.createStatement()) {
                statement.execute(table.definition());
            }
            String places =
                    String.join(", ", Collections.nCopies(table.columns().size(), "?"));
            try (var insert = connection.prepareStatement("INSERT INTO " + Table.quote(table.name()) + " ("
                    + table.columnList() + ") VALUES (" + places + ")")) {
                long bytes = 0;
                while (in.nextToken() == JsonToken.START_ARRAY) {
                    bytes += addRow(table, in, insert);
                    if (bytes > BATCH_BYTES) {
                        insert.executeBatch();
                        bytes = 0;
                    }
                }
                insert.executeBatch();
            }
        }
    }

    /** Tells the next start that the log was left behind on purpose, and held nothing that these tables lack. */
    void releaseFromLog() throws SQLException {
        try (var statement = connection.createStatement()) {
            for (Stream stream : Stream.values()) {
                statement.execute(Positions.releaseSql(stream));
            }
        }
    }

    /** Gives the row's rough size. */
    private static long addRow(Table table, JsonParser in, PreparedStatement insert) throws SQLException {
        long bytes = 0;
        for (int i = 0; in.nextToken() != JsonToken.END_ARRAY; i++) {
            bytes += 8 + in.getStringLength();
            if (in.hasToken(JsonToken.VALUE_NULL)) {
                insert.setString(i + 1, null);
            } else if (table.columns().get(i).binary()) {
                insert.setBytes(i + 1, in.getBinaryValue());
            } else {
                insert.setString(i + 1, in.getString());
            }
        }
        insert.addBatch();
        return bytes;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
