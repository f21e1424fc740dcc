package io.tallyline.notifier.push.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.notifier.push.rules.Campaign;
import io.tallyline.notifier.push.rules.ChunkResults;
import io.tallyline.notifier.push.rules.Fate;
import io.tallyline.notifier.push.store.ChunkTable.Chunk;
import io.tallyline.notifier.push.store.PushTables;
import io.tallyline.notifier.push.store.Span;
import io.tallyline.service.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** A row for every user of a campaign, a chunk at a time. */
final class ResultsCsv {
    private static final int UNCUT_USERS_AT_ONCE = 2_000;

    /** What a spreadsheet would run. A phone number is harmless, and stays as it is. */
    private static final Pattern FORMULA = Pattern.compile("\\s*([=@]|[+-](?!\\d+$))");

    private static final CSVFormat ALL_QUOTED =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

    private final PushTables tables;
    private final Campaign campaign;
    private final @Nullable Fate only;
    private final StringBuilder rows = new StringBuilder("userId,outcome,reason\r\n");
    private @Nullable Span done;

    /** Once past the chunks it stays past them, since any that are cut later have other borders than its pages. */
    private boolean inChunks = true;

    ResultsCsv(PushTables tables, Campaign campaign, @Nullable Fate only) {
        this.tables = tables;
        this.campaign = campaign;
        this.only = only;
    }

    boolean hasMore() {
        return done == null || !done.isLast();
    }

    byte[] nextRows() {
        byte[] border = done == null ? Span.START : done.last();
        Chunk chunk =
                inChunks ? tables.chunks().after(campaign.serial(), border).orElse(null) : null;
        inChunks = chunk != null;
        Span span = chunk == null
                ? tables.members().spanAfter(campaign.serial(), border, UNCUT_USERS_AT_ONCE)
                : chunk.span();
        ChunkResults results = chunk == null ? ChunkResults.NONE : chunk.results();
        if (results.users().isEmpty()) {
            tables.members().in(span).forEach(userId -> add(userId, campaign.standing(null, 0)));
        } else {
            results.users().forEach(user -> add(user.userId(), campaign.standing(user, results.round())));
        }
        if (span.isLast() && tables.campaigns().find(campaign.serial()).isEmpty()) {
            // Its rows went while they were read, and a file that ended in good order would pass for whole.
            throw Refusal.notFound("Campaign " + campaign.id() + " was deleted.");
        }
        done = span;
        byte[] bytes = rows.toString().getBytes(UTF_8);
        rows.setLength(0);
        return bytes;
    }

    private void add(String userId, Campaign.Standing standing) {
        if (only == null || only == standing.fate()) {
            try {
                String cell = FORMULA.matcher(userId).lookingAt() ? "'" + userId : userId;
                // Unquoted, a semicolon would start a new cell where that is the separator.
                (cell.contains(";") ? ALL_QUOTED : CSVFormat.RFC4180)
                        .printRecord(rows, cell, standing.fate().label(), standing.reason());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
