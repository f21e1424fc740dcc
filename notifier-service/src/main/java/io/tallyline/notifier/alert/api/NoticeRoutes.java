package io.tallyline.notifier.alert.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tallyline.notifier.alert.store.NoticeTable;
import io.tallyline.notifier.alert.store.NoticeTable.Addressee;
import io.tallyline.notifier.alert.store.NoticeTable.Entry;
import io.tallyline.notifier.alert.store.NoticeTable.Sent;
import io.tallyline.notifier.channel.Shortfalls;
import io.tallyline.notifier.channel.Shortfalls.Shortfall;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.http.Page;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What was said, and whether it arrived. */
@RestController
class NoticeRoutes {
    private final NoticeTable notices;
    private final Shortfalls shortfalls;

    /** @param next what to pass as {@code cursor} for the following page; null on the last */
    record Listing(List<View> notices, @Nullable Long next) {}

    record View(
            @JsonUnwrapped @JsonIgnoreProperties({"mergeable", "incident"})
            Notice notice,

            Instant at,
            List<Delivery> deliveries) {}

    /** @param attempts unknown once it is delivered */
    record Delivery(
            String channel,
            State state,
            @Nullable Integer attempts,
            @Nullable String error) {
        enum State {
            DELIVERED,
            WAITING,
            FAILED
        }

        static Delivery of(String channel, @Nullable Shortfall undone) {
            if (undone == null) {
                return new Delivery(channel, State.DELIVERED, null, null);
            }
            State state = undone.givenUp() ? State.FAILED : State.WAITING;
            return new Delivery(channel, state, undone.attempts(), undone.lastError());
        }
    }

    NoticeRoutes(NoticeTable notices, Shortfalls shortfalls) {
        this.notices = notices;
        this.shortfalls = shortfalls;
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/notices")
    Listing list(
            @RequestParam(required = false) @Nullable String type,
            @RequestParam(required = false) @Nullable Long cursor,
            @RequestParam(required = false) @Nullable Integer limit) {
        Page page = Page.of(cursor, limit);
        List<Entry> entries = notices.newestFirst(type, page.before(), page.limit());
        Map<String, Shortfall> undone = shortfalls.among(entries.stream()
                .flatMap(entry -> entry.sent().to().stream())
                .map(Addressee::work)
                .toList());
        return new Listing(
                entries.stream().map(entry -> view(entry.sent(), undone)).toList(), page.next(entries, Entry::number));
    }

    private static View view(Sent sent, Map<String, Shortfall> undone) {
        List<Delivery> deliveries = sent.to().stream()
                .map(to -> Delivery.of(to.channel(), undone.get(to.work())))
                .toList();
        return new View(sent.notice(), Instant.ofEpochMilli(sent.at()), deliveries);
    }
}
