package io.tallyline.notifier.channel.email;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.notifier.channel.rules.PlainText;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.ChannelSettings.Email.Security;
import io.tallyline.service.config.Secret;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Collectors;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.springframework.core.NestedExceptionUtils;

/**
 * Mail to one of a channel's recipients. Each recipient has a queue of their own, so a full or misspelt mailbox neither
 * holds the others up nor makes them get a notice twice.
 */
public final class EmailChannel implements Channel {
    private static final String UTF_8 = StandardCharsets.UTF_8.name();

    /** Jakarta Mail would wait for ever. */
    private static final String TIMEOUT_MILLIS = "10000";

    private final ChannelSettings.Email settings;
    private final String recipient;
    private final Session session;

    public EmailChannel(ChannelSettings.Email settings, String recipient) {
        this.settings = settings;
        this.recipient = recipient;
        Properties smtp = new Properties();
        smtp.put("mail.smtp.connectiontimeout", TIMEOUT_MILLIS);
        smtp.put("mail.smtp.timeout", TIMEOUT_MILLIS);
        smtp.put("mail.smtp.writetimeout", TIMEOUT_MILLIS);
        smtp.put("mail.smtp.ssl.enable", settings.protection() == Security.TLS);
        smtp.put("mail.smtp.starttls.required", settings.protection() == Security.STARTTLS);
        smtp.put("mail.smtp.ssl.checkserveridentity", true);
        // The mail has been taken by then, so a rude goodbye must not look like a failure.
        smtp.put("mail.smtp.quitwait", false);
        this.session = Session.getInstance(smtp);
    }

    @Override
    public Terms terms() {
        return Terms.forPeople(Room.ofCharacters(64_000), Duration.ofSeconds(2));
    }

    @Override
    public Delivery send(Message message) {
        Secret password = settings.password();
        try (Transport transport = session.getTransport("smtp")) {
            MimeMessage mail = compose(message);
            transport.connect(
                    settings.host(), settings.port(), settings.username(), password == null ? null : password.reveal());
            transport.sendMessage(mail, new Address[] {address(recipient)});
            return Delivery.DONE;
        } catch (MessagingException | UnsupportedEncodingException e) {
            return judge(NestedExceptionUtils.getMostSpecificCause(e));
        }
    }

    private MimeMessage compose(Message message) throws MessagingException, UnsupportedEncodingException {
        MimeMessage mail = new MimeMessage(session);
        InternetAddress from = address(settings.from());
        mail.setFrom(from);
        for (String to : settings.to()) {
            mail.addRecipient(MimeMessage.RecipientType.TO, address(to));
        }
        mail.setSubject(message.title(), UTF_8);
        mail.setText(message.whole(), UTF_8);
        mail.setHeader("Auto-Submitted", "auto-generated");
        mail.saveChanges();
        // The same on a retry, so that a mailbox can drop the repeat.
        String ids = message.notices().stream().map(Notice::id).collect(Collectors.joining("\n"));
        String domain = from.getAddress().substring(from.getAddress().indexOf('@'));
        mail.setHeader("Message-ID", "<" + UUID.nameUUIDFromBytes(ids.getBytes(StandardCharsets.UTF_8)) + domain + ">");
        return mail;
    }

    /** Parsing alone would leave a Korean name unencoded. */
    private static InternetAddress address(String text) throws MessagingException, UnsupportedEncodingException {
        InternetAddress parsed = new InternetAddress(text);
        return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8);
    }

    /** A refused login is retried: the notice is fine, and goes out once the file has the right password. */
    private static Delivery judge(Throwable failure) {
        int code = switch (failure) {
            case SMTPAddressFailedException refused -> refused.getReturnCode();
            case SMTPSendFailedException refused -> refused.getReturnCode();
            default -> 0;
        };
        String reason = "SMTP: " + PlainText.line(String.valueOf(failure.getMessage()));
        return code >= 500 ? new Delivery.Refused(reason) : new Delivery.Retry(reason, null);
    }
}
