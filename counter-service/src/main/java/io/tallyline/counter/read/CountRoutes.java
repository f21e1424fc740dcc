package io.tallyline.counter.read;

import io.tallyline.counter.Tables;
import io.tallyline.counter.page.rules.Identity;
import io.tallyline.counter.page.rules.UrlKey;
import io.tallyline.counter.read.LiveCounts.Count;
import io.tallyline.counter.sheet.rules.Figures;
import io.tallyline.counter.sheet.rules.Grain;
import io.tallyline.counter.sheet.rules.Place;
import io.tallyline.events.InvalidField;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Scope;
import io.tallyline.service.http.HotRequest;
import io.tallyline.service.http.HotRoute;
import io.tallyline.service.http.HotRoutes;
import io.tallyline.service.http.Reply;
import io.tallyline.service.json.RequestJson;
import io.tallyline.service.visit.PageUrl;
import io.tallyline.service.visit.Sites;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The routes for counts as they stand now. */
@Configuration(proxyBeanMethods = false)
class CountRoutes {
    private static final int MOST_URLS = 1_000;
    private static final List<String> SUBJECTS = List.of("url", "key", "site");

    record SiteCount(String site, long today, long total, long visitorsToday, long botsToday, long bots) {}

    record Many(@Nullable List<@Nullable String> urls) {}

    private final LiveCounts counts;
    private final Tables tables;
    private final Sites sites;
    private final Access access;
    private final Clock clock;

    CountRoutes(LiveCounts counts, Tables tables, Sites sites, Access access, Clock clock) {
        this.counts = counts;
        this.tables = tables;
        this.sites = sites;
        this.access = access;
        this.clock = clock;
    }

    @Bean
    HotRoutes.Group liveCountRoutes() {
        return new HotRoutes.Group(List.of(
                HotRoute.open("GET", "/v1/counts", access.open(this::one)),
                HotRoute.open(
                        "GET",
                        "/v1/counts/many",
                        access.open(request -> many(
                                request,
                                Query.of(request, List.of("url"))
                                        .request()
                                        .parameters()
                                        .get("url")))),
                HotRoute.open(
                        "POST",
                        "/v1/counts/many",
                        access.open(request -> many(
                                request,
                                RequestJson.read(request.body(), Many.class).urls()))),
                HotRoute.open("OPTIONS", "/v1/counts/many", _ -> CompletableFuture.completedFuture(Access.PREFLIGHT)),
                HotRoute.open("GET", "/v1/counts/badge.svg", access.open(this::badge)),
                HotRoute.open("HEAD", "/v1/counts/badge.svg", access.open(this::badge)),
                HotRoute.keyed("GET", "/v1/counts/sites", List.of(Scope.READ), _ -> Blocking.run(this::allSites))));
    }

    private CompletableFuture<Reply> one(HotRequest request) {
        Query query = Query.of(request, SUBJECTS);
        return switch (query.subject(SUBJECTS)) {
            case "url" -> byUrl(request).thenApply(count -> Reply.json(200, count));
            case "key" ->
                counts.of(new UrlKey(query.text("key").orElseThrow())).thenApply(count -> byKey(request, count));
            default -> {
                String site = access.site(request, query.site().orElseThrow(), "/");
                yield Blocking.run(() -> Reply.json(200, ofSite(site)));
            }
        };
    }

    private CompletableFuture<Count> byUrl(HotRequest request) {
        return counts.of(access.page(request, sites.page(request.parameter("url"))));
    }

    /** A stranger cannot tell a private page's key from one that does not exist. */
    private Reply byKey(HotRequest request, Optional<Count> count) {
        if (count.isEmpty()) {
            request.caller().require(Scope.READ);
            throw Refusal.notFound("No URL has this key.");
        }
        access.page(request, PageUrl.ofNormal(count.get().url()));
        return Reply.json(200, count.get());
    }

    private CompletableFuture<Reply> many(HotRequest request, @Nullable List<? extends @Nullable String> urls) {
        if (urls == null || urls.size() > MOST_URLS) {
            throw new InvalidField("urls", "must be a list of up to 1,000 URLs");
        }
        return Blocking.run(() -> {
            List<PageUrl> pages = new ArrayList<>();
            for (String url : urls) {
                try {
                    pages.add(access.page(request, sites.page(url)));
                } catch (InvalidField e) {
                    throw new InvalidField("urls[" + pages.size() + "]", e.reason());
                }
            }
            return Reply.json(200, Map.of("counts", counts.of(pages)));
        });
    }

    private CompletableFuture<Reply> badge(HotRequest request) {
        String label = new Query(request).text("label").orElse("visits");
        return byUrl(request).thenApply(count -> Badge.reply(label, count.today(), count.total()));
    }

    private Reply allSites() {
        return Reply.json(
                200,
                Map.of(
                        "sites",
                        tables.sites().hosts().stream()
                                .map(this::ofSite)
                                .filter(site -> site.total() > 0 || site.bots() > 0)
                                .toList()));
    }

    private SiteCount ofSite(String site) {
        History history = new History(tables, sites.hours(), Place.ofSite(Identity.ofSite(site)));
        Figures today = history.in(Grain.DAY, sites.hours().at(clock.millis()).day());
        Figures ever = history.in(Grain.EVER, 0);
        return new SiteCount(site, today.visits(), ever.visits(), today.visitors(), today.bots(), ever.bots());
    }
}
