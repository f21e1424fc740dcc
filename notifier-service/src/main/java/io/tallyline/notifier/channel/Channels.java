package io.tallyline.notifier.channel;

import io.tallyline.notifier.channel.log.LogChannel;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Work;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.outbound.Outbound;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The channels of the settings file, as it stands now. */
@Component
public final class Channels {
    /** The channel that is always there, for a notice that has nowhere else to go. */
    public static final String LOG = "log";

    /** The kind of the work rows, in the alerts stream. */
    public static final String WORK_KIND = "notice";

    private static final Logger log = LoggerFactory.getLogger(Channels.class);
    private static final Destination TO_LOG = new Destination(LOG, null, new LogChannel());

    private final Outbound outbound;
    private volatile Map<String, Opened> opened = Map.of();

    record Opened(ChannelSettings settings, List<Destination> destinations) {}

    record Sent(Destination to, Delivery delivery) {}

    Channels(SettingsFile settings, Outbound outbound) {
        this.outbound = outbound;
        settings.follow(current -> open(current.channels()));
    }

    /** Just {@link #LOG} when none is configured. */
    public List<String> names() {
        Map<String, Opened> now = opened;
        return now.isEmpty() ? List.of(LOG) : List.copyOf(now.keySet());
    }

    /** The rows that deliver a notice to a channel. If the channel has left the file meanwhile, they go to the log. */
    public List<Work> work(String channel, Notice notice) {
        byte[] payload = StoredNotice.write(notice);
        return destinations(channel).stream()
                .map(to -> Work.ordered(StoredNotice.name(notice, to), WORK_KIND, to.key(), payload))
                .toList();
    }

    /**
     * Tries every channel once, all at the same time, with neither MySQL nor Kafka.
     *
     * @return whether any of them took the notice
     */
    public boolean sendNow(Notice notice) {
        List<Sent> results = sendNow(destinations().toList(), notice);
        results.stream()
                .filter(sent -> !(sent.delivery() instanceof Delivery.Done))
                .forEach(sent -> log.warn(
                        "Channel {} did not take a notice: {}", sent.to().key(), sent.delivery()));
        return results.stream().anyMatch(sent -> sent.delivery() instanceof Delivery.Done);
    }

    static List<Sent> sendNow(List<Destination> destinations, Notice notice) {
        List<CompletableFuture<Sent>> calls = destinations.stream()
                .map(to -> CompletableFuture.supplyAsync(
                        () -> new Sent(
                                to,
                                to.client()
                                        .send(Message.of(
                                                notice, to.client().terms().room()))),
                        Thread::startVirtualThread))
                .toList();
        return calls.stream().map(CompletableFuture::join).toList();
    }

    Map<String, Opened> opened() {
        return opened;
    }

    List<Destination> destinations(String channel) {
        return opened.get(channel) instanceof Opened found ? found.destinations() : List.of(TO_LOG);
    }

    /** Gives the channel new clients, which have forgotten that its address was gone. */
    synchronized List<Destination> reopen(String name) {
        Map<String, Opened> next = new LinkedHashMap<>(opened);
        next.computeIfPresent(name, (_, old) -> open(name, old.settings()));
        opened = Collections.unmodifiableMap(next);
        return destinations(name);
    }

    @Nullable
    Destination find(String key) {
        return destinations().filter(to -> to.key().equals(key)).findFirst().orElse(key.equals(LOG) ? TO_LOG : null);
    }

    private Stream<Destination> destinations() {
        return names().stream().flatMap(name -> destinations(name).stream());
    }

    /** A channel whose settings stay the same keeps its client, and what that has learnt about the service. */
    private synchronized void open(Map<String, ChannelSettings> configured) {
        Map<String, Opened> next = new LinkedHashMap<>();
        configured.forEach((name, settings) -> next.put(
                name,
                opened.get(name) instanceof Opened old && old.settings().equals(settings)
                        ? old
                        : open(name, settings)));
        opened = Collections.unmodifiableMap(next);
        if (next.isEmpty()) {
            log.warn("No channel is configured, so notices go to this log. Add one under 'channels' in the settings.");
        }
    }

    private Opened open(String name, ChannelSettings settings) {
        return new Opened(settings, Destination.all(name, settings, outbound));
    }
}
