package io.tallyline.notifier.channel;

import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.processing.work.Courier;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Leased;
import io.tallyline.processing.work.Policy;
import io.tallyline.processing.work.WorkTable;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;

/** Delivers each destination's notices in order. What piles up during a channel's pause is the burst that it merges. */
@Component
final class NoticeCourier implements Courier {
    private static final Policy POLICY = Policy.DEFAULT.withBackoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    private static final Delivery NOT_TRIED = new Delivery.Later(Duration.ZERO);

    /** A crash repeats what was sent since the results were last stored, so they are stored this often. */
    private static final Duration LONGEST_RUN = Duration.ofMillis(100);

    /** Another copy may have read a new settings file before this one. */
    private static final Duration TIME_TO_RELOAD = Duration.ofMinutes(1);

    private final Channels channels;
    private final ChannelTrouble trouble;
    private final Shortfalls shortfalls;
    private final SettingsFile settings;

    NoticeCourier(Channels channels, ChannelTrouble trouble, Shortfalls shortfalls, SettingsFile settings) {
        this.channels = channels;
        this.trouble = trouble;
        this.shortfalls = shortfalls;
        this.settings = settings;
    }

    @Override
    public Stream stream() {
        return Stream.ALERTS;
    }

    @Override
    public String kind() {
        return Channels.WORK_KIND;
    }

    @Override
    public Policy policy(String key) {
        Destination to = channels.find(key);
        return to == null
                ? POLICY
                : POLICY.withPace(to.client().terms().pause())
                        .withBatch(to.client().terms().merges() ? 100 : 20);
    }

    @Override
    public List<Delivery> deliver(String key, List<Leased> rows) {
        Destination to = channels.find(key);
        if (to == null) {
            return rows.stream().map(NoticeCourier::orphaned).toList();
        }
        List<Notice> notices =
                rows.stream().map(row -> StoredNotice.read(row.payload())).toList();
        List<Delivery> results = new ArrayList<>();
        ChannelWords words = ChannelWords.in(settings.current());
        long started = System.nanoTime();
        do {
            Message message =
                    to.client().terms().compose(notices.subList(results.size(), notices.size()), words::burstTitle);
            results.addAll(
                    Collections.nCopies(message.notices().size(), to.client().send(message)));
        } while (results.size() < rows.size()
                && results.getLast() instanceof Delivery.Done
                && to.client().terms().pause().isZero()
                && System.nanoTime() - started < LONGEST_RUN.toNanos());
        trouble.observe(to, rows.getFirst(), results.getLast());
        results.addAll(Collections.nCopies(rows.size() - results.size(), NOT_TRIED));
        return List.copyOf(results);
    }

    @Override
    public void discarded(WorkTable.Undone work) {
        shortfalls.keep(work);
    }

    private static Delivery orphaned(Leased row) {
        String reason = "the settings no longer have this channel or recipient";
        return row.age().compareTo(TIME_TO_RELOAD) < 0
                ? new Delivery.Retry(reason, null)
                : new Delivery.Refused(reason);
    }
}
