package io.tallyline.bench.visits;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.events.EventJson;
import io.tallyline.servers.LocalRabbit;
import io.tallyline.servers.Ports;
import java.util.List;
import java.util.Map;

/** Persistent messages with a visit each, from their publishing. RabbitMQ shares the cores too. */
public final class AmqpRow implements Row {
    private static final String QUEUE = "tallyline.intake";

    @Override
    public String name() {
        return "amqp";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        LocalRabbit rabbit = rig.rabbit();
        ConnectionFactory factory = new ConnectionFactory();
        factory.setUri(rabbit.uri());
        int count = rig.amountAt(10_000);
        Traffic traffic = new Traffic();
        try (Server server = new Server(
                        rig,
                        "amqp: {host: %s, port: %d, username: %s, password: %s, virtual-host: %s}"
                                .formatted(
                                        Ports.LOOPBACK,
                                        rabbit.port,
                                        LocalRabbit.USER,
                                        LocalRabbit.PASSWORD,
                                        LocalRabbit.VIRTUAL_HOST));
                Connection connection = factory.newConnection()) {
            Channel channel = connection.createChannel();
            channel.queueDeclare(QUEUE, true, false, false, Map.of());
            return List.of(Result.alone(
                    "Visits through the AMQP intake", "visits", WaysInRow.visits(rig, server, "", () -> {
                        for (int i = 0; i < count; i++) {
                            channel.basicPublish(
                                    "",
                                    QUEUE,
                                    MessageProperties.PERSISTENT_BASIC,
                                    EventJson.MAPPER.writeValueAsBytes(
                                            Map.of("kind", "visit", "data", traffic.visit())));
                        }
                        return (long) count;
                    })));
        }
    }
}
