package io.tallyline.processing.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.processing.Site;
import io.tallyline.processing.rules.LogClock;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.Topics.Shape;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of positions that a restore has parted from their log. */
class PositionsTest {
    private static final LogClock CLOCK = new LogClock(9_000, 8_000, 0, 0);

    @AutoClose
    static final Site SITE = new Site();

    private final Database database = SITE.store().database();
    private final Positions positions = new Positions(database);

    @BeforeEach
    void restore() {
        database.jdbc().update("DELETE FROM jobs_position");
        long epoch = positions.claim(0, new Shape("old", 1)).epoch();
        positions.save(
                new Position(0, epoch, "old", 7, 0, 5, 0, Map.of("applied", 5L), CLOCK, new Position.Mark(7, 9_000)));
        database.jdbc().update(Positions.releaseSql(Stream.JOBS));
    }

    @Test
    void everyPartitionOfTheNewTopicStartsAtItsStartWithTheOldClock() {
        Shape topic = new Shape("new", 3);
        assertThat(positions.adopt(3)).isFalse();
        assertThat(positions.claim(2, topic).clock()).isEqualTo(CLOCK);
        assertThat(positions.claim(0, topic))
                .extracting(Position::topicId, Position::offset, Position::accepted)
                .containsExactly("new", 0L, 5L);
        assertThat(positions.claim(0, new Shape("made again", 3)).topicId())
                .as("a later change is for the owner to report")
                .isEqualTo("new");
    }

    @Test
    void theOldTopicIsNotAppliedAgain() {
        assertThat(positions.claim(0, new Shape("old", 1)).offset()).isEqualTo(7);
    }
}
