package io.tallyline.ingest.visit.browser;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tallyline.events.Visit;
import io.tallyline.ingest.visit.VisitWriter;
import io.tallyline.service.Refusal;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.http.HotRequest;
import io.tallyline.service.http.HotRoute;
import io.tallyline.service.http.HotRoutes;
import io.tallyline.service.http.Reply;
import io.tallyline.service.json.RequestJson;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import io.tallyline.service.visit.Address;
import io.tallyline.service.visit.PageUrl;
import io.tallyline.service.visit.Sites;
import io.tallyline.service.visit.Strangers;
import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.StringUtils;

/** The ways in that need no key: script, pixel and badge. They take the pages of configured sites only. */
@Configuration(proxyBeanMethods = false)
class BrowserRoutes {
    private static final String NEVER_CACHED = "no-cache, no-store, max-age=0, must-revalidate";
    private static final Reply PIXEL = Reply.of(
                    200,
                    "image/gif",
                    Base64.getDecoder().decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"))
            .with("Cache-Control", NEVER_CACHED)
            .with("Cross-Origin-Resource-Policy", "cross-origin");
    private static final Reply TAKEN = new Reply(202, Map.of("Access-Control-Allow-Origin", "*"), new byte[0]);
    private static final List<String> PURPOSE_HEADERS = List.of("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz");

    /** What the script reports. A browser is not asked for the time, its address or its user agent. */
    record Beacon(String url, @Nullable String referrer) {}

    private final SettingsFile settings;
    private final Sites sites;
    private final Strangers strangers;
    private final VisitWriter writer;
    private final EventLog log;

    BrowserRoutes(SettingsFile settings, Sites sites, Strangers strangers, VisitWriter writer, EventLog log) {
        this.settings = settings;
        this.sites = sites;
        this.strangers = strangers;
        this.writer = writer;
        this.log = log;
    }

    @Bean
    HotRoutes.Group browserVisitRoutes() throws IOException {
        Reply script = Reply.of(
                        200,
                        "text/javascript; charset=utf-8",
                        new ClassPathResource("tallyline.js", BrowserRoutes.class).getContentAsByteArray())
                .with("Cache-Control", "public, max-age=86400")
                .with("Cross-Origin-Resource-Policy", "cross-origin");
        return new HotRoutes.Group(List.of(
                HotRoute.open("GET", "/v1/visits/script.js", _ -> completedFuture(script)),
                HotRoute.open("POST", "/v1/visits/beacon", this::beacon),
                HotRoute.open("GET", "/v1/visits/pixel.gif", this::pixel),
                HotRoute.open("HEAD", "/v1/visits/pixel.gif", _ -> completedFuture(PIXEL)),
                HotRoute.open("GET", "/v1/visits/badge.svg", this::badge),
                HotRoute.open("HEAD", "/v1/visits/badge.svg", request -> completedFuture(toReadOnlyBadge(request)))));
    }

    private CompletableFuture<Reply> beacon(HotRequest request) {
        Address client = strangers.admit(request);
        Beacon beacon = RequestJson.read(request.body(), Beacon.class);
        return count(request, visit(request, beacon.url(), beacon.referrer()), client, TAKEN);
    }

    private CompletableFuture<Reply> pixel(HotRequest request) {
        Address client = strangers.admit(request);
        String url = request.parameter("url") != null ? request.parameter("url") : request.header("Referer");
        return count(request, visit(request, url, request.parameter("referrer")), client, PIXEL);
    }

    /** GitHub's image proxy fetches for all readers from a few addresses, so it is neither a bot nor one visitor. */
    private CompletableFuture<Reply> badge(HotRequest request) {
        Address client = strangers.admit(request);
        Visit visit = visit(request, request.parameter("url"), null);
        boolean proxied = Objects.requireNonNullElse(visit.userAgent(), "").startsWith("github-camo");
        return count(
                request, proxied ? Visit.of(visit.url()) : visit, proxied ? null : client, toReadOnlyBadge(request));
    }

    /** Only the counter knows the figures. GitHub's proxy follows the redirect, as browsers do. */
    private Reply toReadOnlyBadge(HotRequest request) {
        String query = request.uri().contains("?")
                ? request.uri().substring(request.uri().indexOf('?'))
                : "";
        URI publicUrl = settings.current().publicUrl();
        String prefix = publicUrl == null ? "" : StringUtils.trimTrailingCharacter(publicUrl.getRawPath(), '/');
        return new Reply(
                302,
                Map.of("Location", prefix + "/v1/counts/badge.svg" + query, "Cache-Control", NEVER_CACHED),
                new byte[0]);
    }

    private static Visit visit(HotRequest request, @Nullable String url, @Nullable String referrer) {
        return new Visit(Visit.checkUrl(url), null, null, null, request.header("User-Agent"), null, referrer);
    }

    private CompletableFuture<Reply> count(HotRequest request, Visit visit, @Nullable Address client, Reply reply) {
        PageUrl url = sites.page(visit.url());
        if (!sites.isConfigured(url)) {
            throw new Refusal(
                    403,
                    "This page of " + url.site()
                            + " is not under \"sites\" in the configuration, so its visits need a key.");
        }
        if (isSpeculative(request)) {
            return completedFuture(reply);
        }
        Batch batch = new Batch(Stream.VISITS);
        writer.add(visit, url, client, true, batch);
        return log.append(batch).thenApply(_ -> reply);
    }

    private static boolean isSpeculative(HotRequest request) {
        return PURPOSE_HEADERS.stream()
                .flatMap(name -> request.headers(name).stream())
                .map(purpose -> purpose.toLowerCase(Locale.ROOT))
                .anyMatch(purpose -> purpose.contains("prefetch") || purpose.contains("preview"));
    }
}
