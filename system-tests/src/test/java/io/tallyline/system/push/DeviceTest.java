package io.tallyline.system.push;

import static io.tallyline.system.push.TestCampaign.users;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.standins.ApnsStandIn;
import io.tallyline.standins.FcmFault;
import io.tallyline.standins.FcmStandIn;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.push.TestCampaign.Figures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Devices, through FCM and APNs. */
class DeviceTest {
    private static final Queue<String> delivered = new ConcurrentLinkedQueue<>();

    @TempDir
    static Path folder;

    @AutoClose
    static FcmStandIn fcm;

    @AutoClose
    static ApnsStandIn apns;

    @AutoClose
    static final WebhookReceiver channel = new WebhookReceiver();

    @AutoClose
    static InProcessTallyline tallyline;

    private final ApiClient api = tallyline.api();

    @BeforeAll
    static void start() throws Exception {
        fcm = new FcmStandIn((address, _) -> delivered.add(address));
        apns = new ApnsStandIn();
        tallyline = InProcessTallyline.start(
                """
                channels: {ops: {kind: webhook, url: '%s'}}
                push:
                  chunk-size: 50
                  providers:
                    android: %s, ramp-up: 1s}
                    other: %s, rate-per-second: 0}
                    ios: %s
                    slow: %s, rate-per-second: 1000}
                """.formatted(
                                channel.url(),
                                fcm.settings(fcm.writeCredentials(folder.resolve("right.json"), true)),
                                fcm.settings(fcm.writeCredentials(folder.resolve("other.json"), false)),
                                apns.settings(apns.writeKey(folder.resolve("key.p8"), true)),
                                fcm.settings(folder.resolve("right.json"))),
                Service.NOTIFIER);
    }

    @AfterEach
    void fcmsRulesWereKept() {
        assertThat(fcm.violations()).isEmpty();
    }

    @Test
    void oneBadDeviceIsRetriedAloneAndOnlyDeadOnesAreRemoved() {
        List<String> users = register("android", "a", 40);
        Set<String> hiccups = ConcurrentHashMap.newKeySet();
        fcm.failWith(address -> switch (address) {
            case "a1-tablet" -> hiccups.add(address) ? FcmFault.UNAVAILABLE : null;
            case "a2" -> FcmFault.UNREGISTERED;
            case "a3" -> FcmFault.INVALID_ARGUMENT;
            default -> null;
        });
        api.post("/v1/devices", Map.of("userId", "a1", "provider", "android", "fid", "a1-tablet"))
                .orFail();
        api.put("/v1/users/a4/opt-out", "").orFail();
        api.delete("/v1/users/a5/devices/a5").orFail();
        TestCampaign campaign =
                TestCampaign.create(api, "mixed", "provider", "android").add(users);
        assertThat(api.get(campaign.path("/audience")).json())
                .hasToString("{\"size\":40,\"reachable\":38,\"optedOut\":1,\"noDevice\":1}");

        assertThat(campaign.order("send").await("done")).isEqualTo(new Figures(36, 2, 2, 0));
        assertThat(delivered)
                .filteredOn(address -> address.startsWith("a"))
                .hasSize(37)
                .doesNotHaveDuplicates()
                .endsWith("a1-tablet");
        assertThat(List.of("a1", "a2", "a3", "a4", "a5"))
                .map(campaign::outcomeOf)
                .containsExactly(
                        "sent",
                        "failed: FCM: UNREGISTERED",
                        "failed: FCM: INVALID_ARGUMENT",
                        "skipped: opted out",
                        "skipped: no device");
        assertThat(List.of("a1", "a2", "a3")).map(this::devicesOf).containsExactly(2, 0, 1);
    }

    @Test
    void wrongCredentialsPauseAndAlertAndRemoveNoDevice() throws IOException {
        List<String> users = register("other", "w", 120);
        TestCampaign campaign = TestCampaign.create(api, "wrong-key", "provider", "other")
                .add(users)
                .order("send");
        assertThat(campaign.await("paused")).isEqualTo(new Figures(0, 0, 0, 120));
        assertThat(notice("failure").get("message").asString()).contains("is paused", "invalid_grant");

        fcm.writeCredentials(folder.resolve("other.json"), true);
        assertThat(campaign.order("resume").await("done")).isEqualTo(new Figures(120, 0, 0, 0));
        assertThat(notice("recovery").get("type").asString()).isEqualTo("push:wrong-key");
    }

    @Test
    void anotherProjectsCredentialsPauseAndRemoveNoDevice() {
        List<String> users = register("android", "m", 1_500);
        fcm.failWith(address -> address.startsWith("m") ? FcmFault.SENDER_ID_MISMATCH : null);
        TestCampaign campaign = TestCampaign.create(api, "mismatch", "provider", "android")
                .add(users)
                .order("send");
        assertThat(campaign.await("paused").pending()).isPositive();
        assertThat(campaign.state().get("reason").asString()).contains("SENDER_ID_MISMATCH");
        assertThat(api.get(campaign.path("/audience")).orFail().get("reachable").asInt())
                .isEqualTo(1_500);
    }

    @Test
    void aPayloadThatAProviderWouldRefuseIsRefusedAtCreation() {
        register("android", "big", 1);
        TestCampaign campaign = new TestCampaign(api, "oversize");
        assertThat(campaign.put("data", Map.of("blob", "x".repeat(4_096))).problem())
                .contains("400", "too large");
        assertThat(campaign.put("data", Map.of("from", "us")).problem()).contains("400", "data.from");
        assertThat(devicesOf("big0")).isOne();
    }

    @Test
    void oneCampaignReachesBothPlatformsAndKeepsATokenThatWasRegisteredAgain() {
        register("android", "both", 1);
        for (int i = 0; i < 3; i++) {
            api.post("/v1/devices", Map.of("userId", "both" + i, "provider", "ios", "token", apns.install(i)))
                    .orFail();
        }
        apns.uninstall(apns.install(1), Instant.now().plusSeconds(1));
        apns.uninstall(apns.install(2), Instant.now().minusSeconds(3_600));
        TestCampaign campaign =
                TestCampaign.create(api, "both").add(users("both", 3)).order("send");

        assertThat(campaign.await("done")).isEqualTo(new Figures(1, 2, 0, 0));
        assertThat(delivered).containsOnlyOnce("both0");
        assertThat(apns.deliveries()).map(ApnsStandIn.Delivery::token).containsExactly(apns.install(0));
        assertThat(users("both", 3)).map(this::devicesOf).containsExactly(2, 0, 1);
    }

    @Test
    void aDeviceBelongsToItsLatestUserAndABadImportRegistersNone() {
        JsonNode receipt = api.post("/v1/devices", """
                {"userId": "first", "provider": "android", "token": "shared"}
                {"userId": 2, "provider": "ios", "token": "not hex"}
                {"userId": "second", "provider": "android", "token": "shared"}
                """).orFail();
        assertThat(receipt.at("/rejected/0/index").asInt()).isOne();
        assertThat(List.of("first", "second")).map(this::devicesOf).containsExactly(0, 1);
        String id = api.get("/v1/users/second").orFail().at("/devices/0/id").asString();
        assertThat(api.delete("/v1/users/second/devices/" + id).orFail().get("devices"))
                .isEmpty();

        Reply refused =
                TestCampaign.postCsv(api, "/v1/devices", "User ID;Token;Provider\nthird;t;android\nfourth;u;andriod\n");
        assertThat(refused.problem()).contains("row 3", "did you mean \"android\"");
        assertThat(devicesOf("third")).isZero();
    }

    @Test
    void aUserCanOptInAgainAndLoseAllDevicesAtOnce() {
        TestCampaign campaign =
                TestCampaign.create(api, "back", "provider", "android").add(register("android", "back", 2));
        api.put("/v1/users/back0/opt-out", "").orFail();
        api.post("/v1/devices", Map.of("userId", "back1", "provider", "android", "token", "back1-tablet"))
                .orFail();

        api.delete("/v1/users/back0/opt-out").orFail();
        api.delete("/v1/users/back1/devices").orFail();

        campaign.order("send").await("done");
        assertThat(users("back", 2)).map(campaign::outcomeOf).containsExactly("sent", "skipped: no device");
    }

    @Test
    void fcmsRateStartsLowAndHoldsOverCampaigns() {
        List<String> users = register("slow", "s", 50);
        Instant ordered = Instant.now();

        List.of("slow-1", "slow-2").stream()
                .map(id -> TestCampaign.create(api, id, "provider", "slow")
                        .add(users)
                        .order("send"))
                .toList()
                .forEach(campaign -> campaign.await("done"));

        // The first 50 take the place of 2,500 at the full rate, since the ramp starts at a fiftieth.
        assertThat(Instant.now()).isAfter(ordered.plusMillis(2_400));
    }

    /** Each user gets one device, whose token is the user's id. */
    private List<String> register(String provider, String prefix, int count) {
        List<String> users = users(prefix, count);
        String rows = users.stream().map(user -> user + "," + user + "\n").collect(Collectors.joining());
        TestCampaign.postCsv(api, "/v1/devices?provider=" + provider, "userId,token\n" + rows)
                .orFail();
        return users;
    }

    private int devicesOf(String user) {
        return api.get("/v1/users/" + user).orFail().get("devices").size();
    }

    private static JsonNode notice(String kind) {
        return channel.awaitCalls(
                        1,
                        call -> call.body().contains("push:wrong-key")
                                && call.json().path("kind").asString("").equals(kind))
                .getFirst()
                .json();
    }
}
