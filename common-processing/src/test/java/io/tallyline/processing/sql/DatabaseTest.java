package io.tallyline.processing.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.DatabaseLogin;
import io.tallyline.servers.SharedServers;
import io.tallyline.service.log.Stream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    private final DatabaseLogin login = SharedServers.get().newDatabase();

    private Database open() {
        return Database.open(Stream.JOBS, login.settings()::get);
    }

    @Test
    void copiesThatStartTogetherMigrateOnceBesideAnotherStreamsTables() throws Exception {
        try (var connection = login.connect();
                var statement = connection.createStatement()) {
            statement.execute("CREATE TABLE of_another_stream (id INT PRIMARY KEY)");
        }
        List<Database> copies = IntStream.range(0, 6)
                .mapToObj(_ -> CompletableFuture.supplyAsync(this::open, Thread.ofPlatform()::start))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(copies.getFirst().jdbc().queryForList("SELECT version FROM jobs_schema_history", String.class))
                .contains("0", "1")
                .doesNotHaveDuplicates();
        copies.forEach(Database::close);
    }

    @Test
    void textThatIsWrittenIntoAStatementStaysText() {
        List<String> texts = List.of("", "?", "?...", "'); DROP TABLE note; --", "\\'", "{fn now()}", "\0", "세일 🎉");
        try (Database database = open()) {
            database.jdbc()
                    .execute("CREATE TABLE note (name VARBINARY(100) PRIMARY KEY, body TEXT CHARACTER SET utf8mb4)");
            String insert = "INSERT IGNORE INTO note VALUES (?, ?)";

            assertThat(database.insert(insert, texts.subList(0, 3), text -> new Object[] {text, null}))
                    .isEqualTo(3);
            assertThat(database.insert(insert, texts, text -> new Object[] {text, text}))
                    .isEqualTo(texts.size() - 3);
            assertThat(database.updateIn("UPDATE note SET body = ? WHERE name IN (?...)", texts.subList(0, 3), "?'"))
                    .isEqualTo(3);

            Map<String, String> found = new HashMap<>();
            database.queryIn(
                    "SELECT name, body FROM note WHERE name IN (?...)",
                    texts,
                    row -> found.put(new String(row.getBytes(1), UTF_8), row.getString(2)));
            assertThat(texts)
                    .allSatisfy(text -> assertThat(found).containsEntry(text, texts.indexOf(text) < 3 ? "?'" : text));
        }
    }
}
