package io.tallyline.notifier.push.audience;

import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.tallyline.notifier.push.campaign.Requests;
import io.tallyline.notifier.push.rules.Campaign;
import io.tallyline.notifier.push.rules.CampaignEvent.AudienceChanged;
import io.tallyline.notifier.push.store.MemberTable;
import io.tallyline.processing.owner.Faults;
import io.tallyline.service.Refusal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** One request's change to an audience, on its way into the log in parts. */
final class AudienceUpload {
    /** Sorted runs make MySQL visit each page of a large audience once per run, rather than once per user. */
    private static final long RUN_BYTES = 32 << 20;

    private static final int BYTES_PER_STRING = 48;

    /** Keeps the backlog short, since other campaigns' events wait behind it. */
    private static final int PARTS_AHEAD = 4;

    private final Requests requests;
    private final String campaign;
    private final boolean removal;
    private final Hasher content = Hashing.murmur3_128().newHasher();
    private long request;
    private long noted;
    private long confirmed;

    /** Refuses at once what the campaign would refuse anyway. While an upload is open, this one may be its resend. */
    AudienceUpload(Requests requests, Campaign campaign, boolean removal) {
        this.requests = requests;
        this.campaign = campaign.id();
        this.removal = removal;
        this.request = requests.newNumber();
        content.putLong(campaign.serial()).putBoolean(removal);
        if (campaign.uploads().isEmpty()) {
            requests.check(part(List.of(), false));
        }
    }

    /** Takes note of each id that {@link #apply} will be given. */
    void note(String id) {
        content.putUnencodedChars(id).putChar('\n');
        noted++;
    }

    /** Returns when every id has taken effect. If {@code send} got in before the first part, none has. */
    void apply(Iterator<String> ids) {
        if (noted > MemberTable.PART) {
            // So a resend is the same upload: it completes one that broke off, which send is waiting for.
            request = content.hash().asLong() >>> 1;
        }
        requests.check(part(List.of(), false));
        try {
            appendInParts(ids);
        } catch (RuntimeException e) {
            throw explained(e);
        }
    }

    private void appendInParts(Iterator<String> ids) {
        int parts = 0;
        long appended = 0;
        while (ids.hasNext()) {
            for (Iterator<List<String>> run =
                            Lists.partition(sortedRun(ids), MemberTable.PART).iterator();
                    run.hasNext(); ) {
                AudienceChanged part = part(run.next(), run.hasNext() || ids.hasNext());
                requests.append(part);
                appended += part.userIds().size();
                if (parts++ % PARTS_AHEAD == 0 || !part.moreFollows()) {
                    requests.confirm(part);
                    confirmed = appended;
                }
            }
        }
    }

    private RuntimeException explained(RuntimeException failure) {
        String progress = String.format(
                Locale.ROOT,
                "The upload broke off: of its %,d ids, at least %,d have taken effect, and more may have.",
                noted,
                confirmed);
        if (failure instanceof Refusal refusal && refusal.status() != 503) {
            return confirmed == 0 ? refusal : new Refusal(refusal.status(), refusal.detail() + " " + progress);
        }
        return Faults.isOutage(failure)
                ? Refusal.unavailable(
                        progress
                                + " Kafka or MySQL is away or behind. Send the same upload again: that is safe, and completes it.",
                        failure)
                : failure;
    }

    private AudienceChanged part(List<String> userIds, boolean moreFollows) {
        return new AudienceChanged(campaign, request, removal, userIds, moreFollows);
    }

    private static List<String> sortedRun(Iterator<String> ids) {
        List<String> run = new ArrayList<>();
        for (long bytes = 0; bytes < RUN_BYTES && ids.hasNext(); ) {
            run.add(ids.next());
            bytes += BYTES_PER_STRING + run.getLast().length();
        }
        run.sort(null);
        return run;
    }
}
