package io.tallyline.counter.sheet.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3_000, 3_500, 20_000, 300_000})
    void countsVisitorsWithinTwoPercent(int visitors) {
        Sheet sheet = new Sheet();
        for (int line = 0; line < 10; line++) {
            for (int visit = 0; visit < 2 * visitors; visit++) {
                sheet.tally(line).addVisit(token(line * 1_000_000L + visit % visitors));
            }
            assertThat(sheet.tally(line).figures().visitors()).isCloseTo(visitors, withinPercentage(2));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 9_000, 90_000})
    void countsAVisitorOfTwoPartitionsOnce(int visitors) {
        Sheet one = new Sheet();
        Sheet other = new Sheet();
        for (int visitor = 0; visitor < visitors; visitor++) {
            one.tally(0).addVisit(token(visitor % (visitors * 2 / 3)));
            other.tally(0).addVisit(token(visitors - 1 - visitor % (visitors / 3 + 9)));
        }
        Figures merged = Sheet.merge(List.of(one, other), 0);
        assertThat(merged.visits()).isEqualTo(2L * visitors);
        assertThat(merged.visitors()).isCloseTo(visitors, withinPercentage(2));
    }

    @Test
    void neverCountsMoreVisitorsThanVisits() {
        Sheet sheet = new Sheet();
        for (int line = 0; line < 10; line++) {
            for (int visitor = 0; visitor < 20_000; visitor++) {
                sheet.tally(line).addVisit(token(line * 1_000_000L + visitor));
            }
            assertThat(sheet.tally(line).figures().visitors()).isBetween(19_600L, 20_000L);
        }
    }

    @Test
    void visitorsOfADeletedPageCountWhenTheyComeBack() {
        Sheet.Tally site = new Sheet().tally(0);
        IntStream.range(0, 3).forEach(visitor -> site.addVisit(token(visitor)));
        site.subtract(site.figures());

        IntStream.range(0, 3).forEach(visitor -> site.addVisit(token(visitor)));

        assertThat(site.figures()).isEqualTo(new Figures(3, 3, 0));
    }

    @Property(tries = 15, seed = "1")
    void goesOnAfterARestartAsIfThereHadBeenNone(@ForAll long seed) {
        Random random = new Random(seed);
        Sheet unbroken = new Sheet();
        Sheet sheet = new Sheet();
        List<byte[]> chunks = new ArrayList<>();
        for (int checkpoint = 0; checkpoint < 30; checkpoint++) {
            for (int visits = random.nextInt(1 << random.nextInt(15)); visits > 0; visits--) {
                int line = random.nextInt(20) > 0 ? 255 : random.nextInt(Place.LINES);
                int token = token(random.nextInt(100_000));
                unbroken.tally(line).addVisit(token);
                sheet.tally(line).addVisit(token);
            }
            Sheet.Saved saved = sheet.save();
            store(saved, chunks);
            if (random.nextBoolean()) {
                sheet = Sheet.restore(saved.counts(), chunks, saved.recent());
            }
        }
        assertThat(Counts.sum(List.of(sheet.save().counts())))
                .isEqualTo(Counts.sum(List.of(unbroken.save().counts())));
    }

    @Test
    void keepsItsJournalShort() {
        Sheet sheet = new Sheet();
        List<byte[]> chunks = new ArrayList<>();
        for (int visitor = 0; visitor < 500_000; visitor++) {
            sheet.tally(0).addVisit(token(visitor));
            if (visitor % 1_000 == 0) {
                store(sheet.save(), chunks);
            }
        }
        assertThat(chunks.stream().mapToInt(chunk -> chunk.length).sum()).isBetween(16_000, 34_000);
    }

    private static void store(Sheet.Saved saved, List<byte[]> chunks) {
        if (saved.voidsLater()) {
            chunks.clear();
        }
        if (saved.chunk() != null) {
            if (chunks.size() == saved.chunks()) {
                chunks.removeLast();
            }
            chunks.add(saved.chunk());
        }
        assertThat(chunks).hasSize(saved.chunks());
    }

    private static int token(long visitor) {
        return UltraLogLog.computeToken(Hashing.komihash5_0().hashLongToLong(visitor));
    }
}
