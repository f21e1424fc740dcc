package io.tallyline.processing.ledger;

import io.tallyline.processing.rules.LogClock;
import java.util.Map;

/**
 * How far one partition has been applied, and what became of its events. It is stored with the state it describes.
 *
 * @param epoch raised by each new owner, and checked in every transaction
 * @param offset the first record that is not wholly applied
 * @param entry the first entry of that record that is not applied
 * @param accepted what the records before {@code offset} say that they hold
 * @param appliedInRecord the events of the entries before {@code entry}
 * @param rebuild from where a new owner reads to regain what the state keeps in memory alone
 */
public record Position(
        int partition,
        long epoch,
        String topicId,
        long offset,
        int entry,
        long accepted,
        long appliedInRecord,
        Map<String, Long> outcomes,
        LogClock clock,
        Mark rebuild) {
    /** A record's offset, and the log's time at it. */
    public record Mark(long offset, long time) {}

    Position withClock(LogClock other) {
        return new Position(
                partition, epoch, topicId, offset, entry, accepted, appliedInRecord, outcomes, other, rebuild);
    }

    /** Gives up on the place, and goes on from the start of a record. What was applied stays in the ledger. */
    public Position movedTo(String newTopicId, long newOffset) {
        return new Position(
                partition,
                epoch,
                newTopicId,
                newOffset,
                0,
                accepted + appliedInRecord,
                0,
                outcomes,
                clock,
                new Mark(newOffset, clock.now()));
    }
}
