package io.tallyline.notifier.channel;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.processing.Stores;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.WorkTable;
import io.tallyline.service.Refusal;
import io.tallyline.service.Spelling;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.log.Stream;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ChannelRoutes {
    private static final String TRIAL = "test-channel";

    private final Channels channels;
    private final WorkTable work;
    private final SettingsFile settings;

    record Listing(List<Listed> channels) {}

    /** The counts are of work rows, so a notice to three recipients counts three times. */
    record Listed(String name, String kind, long waiting, long undelivered) {}

    record Trial(List<Result> results) {}

    record Result(
            @Nullable String recipient,
            boolean delivered,
            @Nullable String reason) {}

    ChannelRoutes(Channels channels, Stores stores, SettingsFile settings) {
        this.channels = channels;
        this.work = stores.of(Stream.ALERTS).work();
        this.settings = settings;
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/channels")
    Listing list() {
        List<WorkTable.Backlog> backlog = work.backlog(Channels.WORK_KIND);
        return new Listing(
                channels.names().stream().map(name -> listed(name, backlog)).toList());
    }

    private Listed listed(String name, List<WorkTable.Backlog> backlog) {
        List<String> keys =
                channels.destinations(name).stream().map(Destination::key).toList();
        List<WorkTable.Backlog> own = backlog.stream()
                .filter(queue -> keys.contains(queue.destination()))
                .toList();
        String kind = channels.opened().get(name) instanceof Channels.Opened opened
                ? opened.settings().getClass().getSimpleName().toLowerCase(Locale.ROOT)
                : Channels.LOG;
        return new Listed(
                name,
                kind,
                own.stream().mapToLong(WorkTable.Backlog::waiting).sum(),
                own.stream().mapToLong(WorkTable.Backlog::givenUp).sum());
    }

    /** Goes past the queue and tries once, so that the caller hears the service's own answer. */
    @Needs(Scope.ADMIN)
    @PostMapping("/v1/channels/{name}/test")
    Trial test(@PathVariable String name) {
        if (!channels.names().contains(name)) {
            throw Refusal.notFound("There is no channel '" + name + "'; " + Spelling.suggest(name, channels.names()));
        }
        ChannelWords words = ChannelWords.in(settings.current());
        String id = "test-" + UUID.randomUUID();
        Notice notice = new Notice(
                id,
                1,
                Notice.Kind.FAILURE,
                TRIAL,
                null,
                words.trialText(name),
                0,
                words.trialTitle(),
                words.trialText(name),
                Severity.ERROR,
                false,
                id);
        return new Trial(Channels.sendNow(channels.reopen(name), notice).stream()
                .map(ChannelRoutes::result)
                .toList());
    }

    private static Result result(Channels.Sent sent) {
        return new Result(
                sent.to().recipient(),
                sent.delivery() instanceof Delivery.Done,
                ChannelTrouble.reason(sent.delivery()));
    }
}
