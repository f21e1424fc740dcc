package io.tallyline.pipeline.executor.amqp;

import io.tallyline.events.EventJson;
import io.tallyline.events.InvalidField;
import io.tallyline.events.StepType;
import io.tallyline.pipeline.executor.Assignment;
import io.tallyline.pipeline.executor.StepExecutor;
import io.tallyline.pipeline.executor.StepReports;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.Causes;
import io.tallyline.service.amqp.AmqpConnection;
import io.tallyline.service.config.AmqpSettings;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.job.AttemptId;
import io.tallyline.service.job.Callbacks;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.qpid.protonj2.client.Message;
import org.apache.qpid.protonj2.client.Sender;
import org.apache.qpid.protonj2.client.exceptions.ClientException;
import org.apache.qpid.protonj2.client.exceptions.ClientLinkRemotelyClosedException;
import org.springframework.amqp.AmqpException;
import org.springframework.amqp.client.ProtonUtils;

/** Sends steps to their queues. A broker that is away or full costs no attempt. */
final class AmqpExecutor implements StepExecutor, AutoCloseable {
    /** AMQP 0-9-1 has no room for a longer one. */
    private static final int LONGEST_CORRELATION_ID = 255;

    private static final long LONGEST_LIFE_MILLIS = Integer.MAX_VALUE;

    private final AmqpSettings broker;
    private final SettingsFile settings;
    private final StepReports reports;
    private final Callbacks callbacks;

    /** A connection for each queue, so that one queue's trouble leaves no other's message in doubt. */
    private final Map<String, Outlet> outlets = new ConcurrentHashMap<>();

    private record Outlet(AmqpConnection connection, Sender sender, String replyTo) {}

    AmqpExecutor(AmqpSettings broker, SettingsFile settings, StepReports reports) {
        this.broker = broker;
        this.settings = settings;
        this.reports = reports;
        this.callbacks = new Callbacks(settings.current().secret());
    }

    @Override
    public StepType type() {
        return StepType.AMQP;
    }

    @Override
    public Delivery start(Assignment assignment) {
        String queue = assignment.settings().path("queue").asString("");
        if (!(settings.current().amqp() instanceof AmqpSettings current
                && current.queues().contains(queue))) {
            throw new InvalidField("queue", "'" + queue + "' is not among amqp.queues in the configuration");
        }
        Duration life = assignment.timeLeft();
        if (life.toMillis() <= 0) {
            return new Delivery.Later(Duration.ofSeconds(1));
        }
        try {
            send(queue, message(assignment, life));
        } catch (ClientException | AmqpException e) {
            // The broker itself is there, but has no such queue or denies it to us.
            if (Causes.find(e, ClientLinkRemotelyClosedException.class)
                    instanceof ClientLinkRemotelyClosedException refusal) {
                reports.failed(assignment.attempt(), "The broker refused: " + refusal.getMessage(), true)
                        .join();
                return Delivery.DONE;
            }
            return new Delivery.Retry(Causes.describe(e), null);
        }
        var _ = reports.running(assignment.attempt(), null);
        return Delivery.DONE;
    }

    private Message<byte[]> message(Assignment assignment, Duration life) throws ClientException {
        AttemptId attempt = assignment.attempt();
        String token = callbacks.token(attempt);
        if (token.length() > LONGEST_CORRELATION_ID) {
            throw new InvalidField("name", "is too long for an amqp step; keep it within 120 bytes");
        }
        Message<byte[]> message = Message.create(EventJson.MAPPER.writeValueAsBytes(assignment.body()))
                .durable(true)
                .contentType("application/json")
                .messageId(assignment.idempotencyKey() + "-" + attempt.number())
                .correlationId(token)
                .property("idempotency-key", assignment.idempotencyKey())
                .property("attempt", attempt.number());
        // So that no worker starts on an attempt that has timed out.
        return life.toMillis() > LONGEST_LIFE_MILLIS ? message : message.timeToLive(life.toMillis());
    }

    private void send(String queue, Message<byte[]> message) throws ClientException {
        Outlet outlet = outlets.computeIfAbsent(queue, this::open);
        boolean accepted;
        try {
            accepted = outlet.sender()
                    .send(message.replyTo(outlet.replyTo()))
                    .awaitSettlement(AmqpConnection.TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                    .remoteState()
                    .isAccepted();
        } catch (ClientException e) {
            if (outlets.remove(queue, outlet)) {
                outlet.connection().close();
            }
            // Only a new link can tell whether the queue is really gone.
            throw new ClientException(Causes.describe(e));
        }
        if (!accepted) {
            throw new ClientException("the queue did not take the message");
        }
    }

    private Outlet open(String queue) {
        AmqpConnection connection = new AmqpConnection(broker);
        try {
            // A reply to a queue that is not there yet would be dropped.
            connection.declare(broker.replies());
            return new Outlet(connection, connection.sender(queue), connection.address(broker.replies()));
        } catch (ClientException | RuntimeException e) {
            connection.close();
            throw ProtonUtils.toAmqpException(e);
        }
    }

    @Override
    public void close() {
        outlets.values().forEach(outlet -> outlet.connection().close());
    }
}
