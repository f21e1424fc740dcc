package io.tallyline.counter.sheet.rules;

import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One partition's counts for up to 256 pages in one period, which are stored as one row. A checkpoint after visits to
 * 10,000 pages thus writes 160 rows rather than 40,000.
 *
 * <p>Sketches are too large to write each time. They are stored as a journal of the tokens that changed them: the
 * newest in the row, and older ones in chunks that are written once. A snapshot replaces a journal that has outgrown it.
 */
public final class Sheet {
    private static final int ADDITIONS = 1;
    private static final int SNAPSHOT = 2;
    private static final int MOST_RECENT_BYTES = 2048;

    /**
     * What is to be written.
     *
     * @param recent the journal's newest part
     * @param chunk a part to store under the number {@code chunks - 1}
     * @param voidsLater whether chunks with higher numbers were stored before, and are to go
     */
    public record Saved(byte[] counts, byte[] recent, int chunks, byte @Nullable [] chunk, boolean voidsLater) {}

    /** One page's counts on this sheet. */
    public final class Tally {
        private final int line;
        private long visits;
        private long visitors;
        private long bots;
        private @Nullable VisitorSketch sketch;

        private Tally(int line) {
            this.line = line;
        }

        public void addBot() {
            bots++;
        }

        /** The token is 0 for a visit by nobody in particular. */
        public void addVisit(int token) {
            visits++;
            if (token != 0) {
                VisitorSketch seen = sketch();
                if (seen.add(token)) {
                    recent.number(Integer.toUnsignedLong(token) << Byte.SIZE | line);
                }
                // An estimate may be too high, and a site's sketch still knows the visitors of deleted pages.
                visitors = Math.min(visits, seen.count());
            }
        }

        /** Takes a deleted page out of its site's tally. Its visitors may have seen other pages, so they stay. */
        public void subtract(Figures figures) {
            visits = Math.max(0, visits - figures.visits());
            bots = Math.max(0, bots - figures.bots());
            visitors = Math.min(visitors, visits);
        }

        public Figures figures() {
            return new Figures(visits, visitors, bots);
        }

        private VisitorSketch sketch() {
            if (sketch == null) {
                sketch = new VisitorSketch();
            }
            return sketch;
        }
    }

    /** Open addressing by line. Most sheets of past hours have few lines, so it starts small. */
    private @Nullable Tally[] tallies = new Tally[2];

    private int size;
    private WireOut recent = new WireOut(16).tag(ADDITIONS);
    private int chunks;
    private long chunkBytes;

    public static Sheet restore(byte[] counts, List<byte[]> chunks, byte[] recent) {
        Sheet sheet = new Sheet();
        Counts.read(counts, (line, visits, visitors, bots) -> {
            Tally tally = sheet.tally(line);
            tally.visits = visits;
            tally.visitors = visitors;
            tally.bots = bots;
        });
        for (byte[] chunk : chunks) {
            sheet.replay(chunk);
            sheet.chunks++;
            sheet.chunkBytes += chunk.length;
        }
        sheet.replay(recent);
        sheet.recent.raw(recent, 1, recent.length - 1);
        return sheet;
    }

    /** One line over several partitions' sheets, with a visitor counted once even if several have seen them. */
    public static Figures merge(Collection<Sheet> sheets, int line) {
        Figures sum = Figures.NONE;
        List<VisitorSketch> sketches = new ArrayList<>();
        for (Sheet sheet : sheets) {
            sum = sum.plus(sheet.tally(line).figures());
            sketches.add(sheet.tally(line).sketch());
        }
        return new Figures(sum.visits(), Math.min(sum.visitors(), VisitorSketch.union(sketches)), sum.bots());
    }

    public Tally tally(int line) {
        Tally known = tallies[cellOf(line)];
        if (known != null) {
            return known;
        }
        if (++size * 2 > tallies.length && tallies.length < Place.LINES) {
            @Nullable Tally[] old = tallies;
            tallies = new Tally[old.length * 2];
            forEach(old, tally -> tallies[cellOf(tally.line)] = tally);
        }
        Tally tally = new Tally(line);
        tallies[cellOf(line)] = tally;
        return tally;
    }

    /** Returns what the line held. A deleted page's line is never used again. */
    public Figures erase(int line) {
        Tally tally = tally(line);
        Figures held = tally.figures();
        tally.subtract(held);
        tally.sketch = null;
        return held;
    }

    /** The caller must write the result, or else drop this object. */
    public Saved save() {
        WireOut counts = Counts.start(size);
        forEach(tallies, tally -> {
            if (tally.visits != 0 || tally.bots != 0) {
                counts.tag(tally.line)
                        .number(tally.visits)
                        .number(tally.visitors)
                        .number(tally.bots);
            }
        });
        int before = chunks;
        byte[] chunk = recent.size() > MOST_RECENT_BYTES ? nextChunk() : null;
        return new Saved(counts.toBytes(), recent.toBytes(), chunks, chunk, chunks < before);
    }

    /** Roughly the heap that it takes. */
    public long bytes() {
        return 300 + 2L * recent.size() + 56L * size + sketchBytes();
    }

    private byte[] nextChunk() {
        long snapshotBytes = sketchBytes();
        WireOut chunk = recent;
        if (chunkBytes + recent.size() > 2 * snapshotBytes || recent.size() > 4 << 20) {
            WireOut snapshot = new WireOut().tag(SNAPSHOT);
            forEach(tallies, tally -> tally.sketch().write(snapshot.tag(tally.line)));
            chunk = snapshot;
            chunks = 0;
            chunkBytes = 0;
        }
        chunks++;
        chunkBytes += chunk.size();
        recent = new WireOut(16).tag(ADDITIONS);
        return chunk.toBytes();
    }

    private void replay(byte[] journal) {
        WireIn in = new WireIn(journal);
        int kind = in.tag();
        while (in.hasMore()) {
            switch (kind) {
                case ADDITIONS -> {
                    long addition = in.number();
                    tally((int) addition & 0xFF).sketch().add((int) (addition >>> Byte.SIZE));
                }
                case SNAPSHOT -> tally(in.tag()).sketch = VisitorSketch.read(in);
                default -> throw new IllegalStateException("These visitors were stored by a later release.");
            }
        }
    }

    private long sketchBytes() {
        long bytes = 0;
        for (Tally tally : tallies) {
            bytes += tally == null || tally.sketch == null ? 0 : 48 + tally.sketch.bytes();
        }
        return bytes;
    }

    private int cellOf(int line) {
        int mask = tallies.length - 1;
        int cell = line & mask;
        while (tallies[cell] != null && Objects.requireNonNull(tallies[cell]).line != line) {
            cell = (cell + 1) & mask;
        }
        return cell;
    }

    private static void forEach(@Nullable Tally[] cells, Consumer<Tally> action) {
        for (Tally tally : cells) {
            if (tally != null) {
                action.accept(tally);
            }
        }
    }
}
