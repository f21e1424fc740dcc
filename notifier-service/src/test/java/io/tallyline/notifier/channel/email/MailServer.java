package io.tallyline.notifier.channel.email;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.tallyline.notifier.channel.StandIn;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.ChannelSettings.Email.Security;
import io.tallyline.service.config.Secret;
import jakarta.mail.Header;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** GreenMail without TLS, behind a gate, since GreenMail itself never refuses a recipient or a long line. */
final class MailServer implements StandIn {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Set<String> USUAL_HEADERS = Set.of(
            "Return-Path",
            "Received",
            "Date",
            "From",
            "To",
            "Message-ID",
            "Subject",
            "MIME-Version",
            "Content-Type",
            "Content-Transfer-Encoding",
            "Auto-Submitted");

    private final GreenMail mail =
            new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort().startTlsEnabled(false));
    private final ServerSocket gate;
    private volatile Trouble trouble = Trouble.NONE;

    MailServer() throws IOException {
        mail.start();
        mail.setUser("tallyline@example.com", "tallyline", SECRET);
        gate = new ServerSocket(0, 0, LOOPBACK);
        untilClosed(() -> {
            while (true) {
                Socket client = gate.accept();
                untilClosed(() -> relay(client));
            }
        });
    }

    private static void untilClosed(Callable<?> work) {
        Thread.startVirtualThread(new FutureTask<>(work));
    }

    private Void relay(Socket client) throws IOException {
        try (client;
                Socket server = new Socket(LOOPBACK, mail.getSmtp().getPort())) {
            server.setTcpNoDelay(true);
            untilClosed(() -> server.getInputStream().transferTo(client.getOutputStream()));
            BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
            for (String line; (line = lines.readLine()) != null; ) {
                Optional<String> refusal = refusal(line);
                (refusal.isPresent() ? client : server)
                        .getOutputStream()
                        .write((refusal.orElse(line) + "\r\n").getBytes(ISO_8859_1));
            }
        }
        return null;
    }

    private Optional<String> refusal(String line) {
        if (line.length() > 998 || !line.chars().allMatch(c -> c < 128)) {
            return Optional.of("500 5.6.0 Line too long, or not ASCII");
        }
        return Optional.ofNullable(
                switch (trouble) {
                    case NONE -> null;
                    case BUSY -> line.startsWith("RCPT") ? "452 4.2.2 Mailbox full" : null;
                    case BROKEN -> line.equals("DATA") ? "451 4.3.0 Local error" : null;
                    case GONE -> line.startsWith("RCPT") ? "550 5.1.1 No such user" : null;
                });
    }

    @Override
    public ChannelSettings settings() {
        return settings(SECRET, null);
    }

    ChannelSettings.Email settings(String password, Security security) {
        return new ChannelSettings.Email(
                List.of("ann@example.com, 김운영 <kim@example.com>"),
                "Tallyline <tallyline@example.com>",
                "127.0.0.1",
                gate.getLocalPort(),
                security,
                "tallyline",
                new Secret(password));
    }

    List<MimeMessage> received() {
        return List.of(mail.getReceivedMessages());
    }

    @Override
    public List<String> shown() {
        List<String> texts = new ArrayList<>();
        try {
            for (MimeMessage message : received()) {
                texts.add(message.getContent().toString().replace("\r\n", "\n").strip());
            }
        } catch (IOException | MessagingException e) {
            throw new IllegalStateException(e);
        }
        return texts;
    }

    @Override
    public List<String> obeyed() {
        List<String> names = new ArrayList<>();
        try {
            for (MimeMessage message : received()) {
                Collections.list(message.getAllHeaders()).stream()
                        .map(Header::getName)
                        .forEach(names::add);
            }
        } catch (MessagingException e) {
            throw new IllegalStateException(e);
        }
        names.removeAll(USUAL_HEADERS);
        return names;
    }

    @Override
    public void have(Trouble next) {
        trouble = next;
    }

    @Override
    public Optional<Duration> namedWait() {
        return Optional.empty();
    }

    @Override
    public void stop() {
        try {
            gate.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        mail.stop();
    }
}
