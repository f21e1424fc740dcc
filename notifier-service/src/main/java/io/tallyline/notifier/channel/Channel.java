package io.tallyline.notifier.channel;

import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;

/** The client of one outside service. Several threads may call it at once. */
public interface Channel {
    Terms terms();

    /** Makes one try. A failure is a result, not an exception, and its reason holds no secret. */
    Delivery send(Message message);
}
