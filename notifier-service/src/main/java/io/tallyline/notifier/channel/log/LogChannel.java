package io.tallyline.notifier.channel.log;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where notices go when there is no other channel. */
public final class LogChannel implements Channel {
    private static final Logger LOG = LoggerFactory.getLogger(LogChannel.class);

    @Override
    public Terms terms() {
        return Terms.forPrograms(Room.ofCharacters(8_000), Duration.ZERO);
    }

    @Override
    public Delivery send(Message message) {
        // One line, so that a sender's text cannot pass for another entry of the log.
        LOG.warn("Notice: {}", message.whole().replace("\n", " | "));
        return Delivery.DONE;
    }
}
