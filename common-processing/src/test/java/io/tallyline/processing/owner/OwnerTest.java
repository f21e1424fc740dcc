package io.tallyline.processing.owner;

import static io.tallyline.processing.Site.await;
import static io.tallyline.processing.Site.payment;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyline.events.EventJson;
import io.tallyline.processing.Accounts;
import io.tallyline.processing.Accounts.Payment;
import io.tallyline.processing.Site;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.Ledger;
import io.tallyline.processing.ledger.Outcomes;
import io.tallyline.processing.ledger.Position;
import io.tallyline.processing.ledger.Positions;
import io.tallyline.servers.SharedServers;
import io.tallyline.service.Refusal;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.KafkaClients;
import io.tallyline.service.log.Slots;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OwnerTest {
    @AutoClose
    final Site site = new Site();

    @Test
    void everyPaymentCountsOnceWhileCopiesComeAndGoAndClientsResend() {
        var first = site.start(Accounts.class);
        AtomicBoolean sending = new AtomicBoolean(true);
        AtomicLong sent = new AtomicLong();
        List<CompletableFuture<Void>> senders = IntStream.range(0, 4)
                .mapToObj(sender -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; sending.get() && i < 100_000; i++) {
                                Payment payment = new Payment("a" + i % 50, 1, sender + "-" + i, 0);
                                site.pay(payment);
                                site.pay(payment);
                                sent.incrementAndGet();
                            }
                        },
                        Thread::startVirtualThread))
                .toList();

        for (int round = 0; round < 2; round++) {
            long epochs = site.number("SELECT SUM(epoch) FROM jobs_position");
            var next = site.start(Accounts.class);
            await().until(() -> site.number("SELECT SUM(epoch) FROM jobs_position") > epochs);
            first.close();
            first = next;
        }
        sending.set(false);
        senders.forEach(CompletableFuture::join);

        assertThat(site.settled().outcomes()).containsEntry("paid", sent.get()).containsOnlyKeys("paid", "duplicate");
        assertThat(site.number("SELECT SUM(total) FROM account")).isEqualTo(sent.get());
    }

    @Test
    void anOwnerThatWakesUpAfterItsSuccessorStoresNothing() {
        site.pay(payment("ann", 5));
        TopicPartition partition =
                new TopicPartition(site.bean(Topics.class).name(Stream.JOBS), Slots.partition(Slots.of("ann"), 3));
        List<ConsumerRecord<byte[], byte[]>> records;
        try (var reader = site.bean(KafkaClients.class).reader()) {
            reader.assign(List.of(partition));
            records = reader.poll(Duration.ofSeconds(60)).records(partition);
        }
        Owner<Payment> frozen = claim(partition);
        frozen.take(records);

        Owner<Payment> successor = claim(partition);
        successor.take(records);
        successor.checkpoint();
        site.store().database().jdbc().update("UPDATE account SET total = total + 100");

        assertThatThrownBy(frozen::checkpoint).isInstanceOf(Positions.Fenced.class);
        assertThat(site.total("ann")).isEqualTo(105);
        assertThat(site.settled().outcomes()).isEqualTo(Map.of("paid", 1L));
    }

    private Owner<Payment> claim(TopicPartition partition) {
        Topics topics = site.bean(Topics.class);
        Position position = new Claim(site.store(), topics, partition).take(topics.shape(partition.topic()), -1);
        Partition claimed =
                new Partition(partition.partition(), 3, position, site.store(), new Outcomes(position.outcomes()));
        return new Owner<>(new Accounts().processor(site.bean(Stores.class)), claimed, new Suspects(), () -> {});
    }

    @Test
    void badEventsAreSetAsideAloneAndCanBeReplayedOnce() throws Exception {
        Accounts.MENDED.set(false);
        List<Payment> payments = new ArrayList<>(
                IntStream.range(0, 300).mapToObj(i -> payment("a" + i % 7, 1)).toList());
        payments.add(50, payment("a1", Accounts.REFUSED));
        payments.add(120, payment("a2", Accounts.CRASHING));
        payments.add(200, payment("a name that is too long for its column", 1));
        site.pay(payments.toArray(Payment[]::new));
        try (var producer = site.bean(KafkaClients.class).producer()) {
            producer.send(new ProducerRecord<>(
                            site.bean(Topics.class).name(Stream.JOBS), "{\"not\": \"ours\"}".getBytes(UTF_8)))
                    .get();
        }
        assertThat(site.store().ledger().balance()).isEqualTo(new Ledger.Balance(304, 304, Map.of(), List.of()));

        var copy = site.start(Accounts.class);
        assertThat(site.settled().outcomes()).isEqualTo(Map.of("paid", 300L, "dead", 4L));
        assertThat(site.number("SELECT SUM(total) FROM account")).isEqualTo(300);
        await().until(() -> site.alertsRaised() > 0);

        JsonNode listed = EventJson.MAPPER
                .readTree(Site.call(copy, "GET", "/v1/set-aside/jobs").body())
                .get("events");
        assertThat(listed.findValuesAsString("reason"))
                .anyMatch(reason -> reason.equals("the amount is negative"))
                .anyMatch(reason -> reason.contains("crashed after changing the total"))
                .anyMatch(reason -> reason.contains("Data too long"))
                .anyMatch(reason -> reason.contains("did not write"));

        JsonNode foreign = listed.valueStream()
                .filter(event -> event.get("reason").asString().contains("did not write"))
                .findAny()
                .orElseThrow();
        var pointless = Site.call(copy, "POST", "/v1/set-aside/jobs/" + foreign.get("id") + "/replay");
        assertThat(pointless.statusCode()).isEqualTo(409);
        assertThat(pointless.body()).contains("Send a corrected one");

        Accounts.MENDED.set(true);
        JsonNode crashed = listed.valueStream()
                .filter(event -> event.at("/event/amount").asLong(0) == Accounts.CRASHING)
                .findAny()
                .orElseThrow();
        String replay = "/v1/set-aside/jobs/" + crashed.get("id") + "/replay";
        assertThat(Site.call(copy, "POST", replay).statusCode()).isEqualTo(202);
        assertThat(Site.call(copy, "POST", replay).statusCode()).isEqualTo(409);
        // As after a crash between the append and the mark.
        site.store().database().jdbc().update("UPDATE jobs_set_aside SET replayed_at = NULL");
        assertThat(Site.call(copy, "POST", replay).statusCode()).isEqualTo(202);
        assertThat(site.settled().outcomes()).isEqualTo(Map.of("paid", 301L, "dead", 4L, "duplicate", 1L));
    }

    @Test
    void aReaderCanWaitForWhatWasAcknowledged() {
        site.pay(payment("ann", 3));
        CompletableFuture<Long> seen = CompletableFuture.supplyAsync(
                () -> await().until(
                                () -> {
                                    site.store().catchUp().awaitApplied("ann");
                                    return site.total("ann");
                                },
                                _ -> true),
                Thread::startVirtualThread);

        site.start(Accounts.class);

        assertThat(seen.join()).isEqualTo(3);
    }

    @Test
    void anOrderedSourceIsExactAcrossARestart() {
        var copy = site.start(Accounts.class);
        site.append(lines(0, 20));
        site.settled();
        copy.close();
        site.start(Accounts.class);
        site.append(lines(10, 30));

        assertThat(site.settled().outcomes()).isEqualTo(Map.of("paid", 30L, "duplicate", 10L));
    }

    private static Batch lines(int from, int to) {
        Batch batch = new Batch(Stream.JOBS);
        IntStream.range(from, to)
                .forEach(line ->
                        batch.from(Batch.source("file"), line).add("a" + line, Accounts.CODEC, payment("a" + line, 1)));
        return batch;
    }

    @Test
    void outagesLoseNothingAndSetNothingAside() throws Exception {
        var copy = site.start(Accounts.class);
        site.pay(payment("ann", 1));
        site.settled();

        SharedServers.get().mysql().stop();
        try {
            site.pay(payment("ann", 2), payment("bob", 2));
            await().until(() -> Site.call(copy, "GET", "/health").body().contains("\"owners\":\"down\""));
            assertThat(Site.call(copy, "GET", "/v1/ledger/jobs").statusCode()).isEqualTo(503);
        } finally {
            SharedServers.get().mysql().start();
        }
        assertThat(site.settled().outcomes()).isEqualTo(Map.of("paid", 3L));

        Batch resent = Site.batch(new Payment("ann", 4, "once", 0));
        SharedServers.get().kafka().stop();
        try {
            assertThatThrownBy(() -> site.bean(EventLog.class).appendNow(resent))
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.status()).isEqualTo(503));
        } finally {
            SharedServers.get().kafka().start();
        }
        site.append(resent);
        assertThat(site.settled().outcomes()).containsEntry("paid", 4L).doesNotContainKey("dead");
        assertThat(site.total("ann")).isEqualTo(7);
        await().until(() -> Site.call(copy, "GET", "/health").statusCode() == 200);
    }
}
