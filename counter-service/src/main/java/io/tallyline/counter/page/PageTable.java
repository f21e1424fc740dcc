package io.tallyline.counter.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.tallyline.counter.page.rules.Identity;
import io.tallyline.counter.page.rules.UrlKey;
import io.tallyline.counter.sheet.Bulk;
import io.tallyline.counter.sheet.rules.Place;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.log.Slots;
import io.tallyline.service.visit.PageUrl;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.util.StringUtils;

/**
 * The pages in MySQL. The unique index decides who gets a key, and a URL that loses takes its next candidate. Rows are
 * never removed, so trying a URL's candidates in order always leads to its row, and no index on the URL is needed.
 */
public record PageTable(Database database) {
    private static final String SELECT = "SELECT url_key, url_hash, site, serial, origin, path FROM visits_page";
    private static final int MOST_ROUNDS = 20;

    private static final int URLS_PER_PART = 1_000;
    private static final byte BEYOND_TEXT = (byte) 0xFF;

    /** @param url null if the page was deleted */
    private record Row(
            UrlKey key,
            Identity identity,
            Place place,
            @Nullable String url) {
        Optional<Page> page() {
            return Optional.ofNullable(url).map(text -> new Page(key, text, place));
        }
    }

    /** A URL on its way through its candidates. */
    private static final class Search {
        final String url;
        final Identity identity;
        int attempt;
        UrlKey key;

        /** Its own row, once that has been seen. */
        @Nullable
        Row row;

        Search(String url) {
            this.url = url;
            this.identity = Identity.of(url);
            this.key = identity.candidate(0);
        }
    }

    /** The pages of those URLs that have one, by URL. */
    public Map<String, Page> find(Collection<String> urls) {
        List<Search> searches = urls.stream().map(Search::new).toList();
        probe(searches);
        Map<String, Page> found = new HashMap<>();
        for (Search search : searches) {
            Optional.ofNullable(search.row).flatMap(Row::page).ifPresent(page -> found.put(search.url, page));
        }
        return found;
    }

    public Optional<Page> find(UrlKey key) {
        return database.jdbc().query(SELECT + " WHERE url_key = ?", (row, _) -> rowOf(row), key.text()).stream()
                .findAny()
                .flatMap(Row::page);
    }

    public List<Page> at(long site, Collection<Long> serials) {
        List<Page> pages = new ArrayList<>();
        database.queryIn(
                SELECT + " WHERE site = ? AND serial IN (?...)",
                serials,
                row -> rowOf(row).page().ifPresent(pages::add),
                site);
        return pages;
    }

    /** The serials of the site's pages whose path starts so. That includes /blog/?a, which is stored as /blog?a. */
    public void startingWith(long site, String prefix, LongConsumer serial) {
        String folder = StringUtils.trimTrailingCharacter(prefix, '/');
        between(site, prefix, BEYOND_TEXT, serial);
        if (!folder.equals(prefix)) {
            between(site, folder, (byte) 0, serial);
            between(site, folder + "?", BEYOND_TEXT, serial);
            between(site, folder + "#", BEYOND_TEXT, serial);
        }
    }

    /** From this path, up to but not including the same with one more byte. */
    private void between(long site, String path, byte next, LongConsumer serial) {
        byte[] first = path.getBytes(UTF_8);
        Bulk.streaming(database)
                .query(
                        "SELECT serial FROM visits_page WHERE site = ? AND path >= ? AND path < ?",
                        (RowCallbackHandler) row -> serial.accept(row.getLong(1)),
                        site,
                        first,
                        Bytes.concat(first, new byte[] {next}));
    }

    /**
     * Finds or makes the page of every URL. Many are taken in parts, one stretch of keys after another, so that an index
     * which has outgrown MySQL's memory is read once. Within a part, new pages get their places in the order of the URLs.
     */
    public Map<String, Page> claim(Collection<String> urls, Function<PageUrl, Place> newPlace) {
        Map<String, Page> pages = HashMap.newHashMap(urls.size());
        List<Search> searches = urls.stream().map(Search::new).toList();
        IntStream.range(0, searches.size())
                .boxed()
                .sorted(Comparator.comparing(index -> searches.get(index).key.text()))
                .gather(Gatherers.windowFixed(URLS_PER_PART))
                .forEach(part -> claim(part.stream().sorted().map(searches::get).toList(), newPlace, pages));
        return pages;
    }

    private void claim(List<Search> part, Function<PageUrl, Place> newPlace, Map<String, Page> pages) {
        List<Search> open = part;
        for (int round = 0; !open.isEmpty(); round++) {
            if (round == MOST_ROUNDS) {
                throw new IllegalStateException(
                        "New pages cannot be stored; visits_site.next_serial may be behind visits_page.");
            }
            probe(open);
            List<Search> absent = new ArrayList<>();
            List<Page> revived = new ArrayList<>();
            for (Search search : open) {
                Page earlier = pages.get(search.url);
                Page page = Optional.ofNullable(search.row).flatMap(Row::page).orElse(null);
                if (page == null) {
                    page = new Page(
                            search.key,
                            search.url,
                            earlier != null ? earlier.place() : newPlace.apply(PageUrl.ofNormal(search.url)));
                    if (search.row == null) {
                        absent.add(search);
                    } else {
                        revived.add(page);
                    }
                }
                pages.put(search.url, page);
            }
            database.batch(
                    "UPDATE visits_page SET serial = ?, origin = ?, path = ? WHERE url_key = ?",
                    revived,
                    page -> new Object[] {
                        page.place().serial(),
                        origin(page.url()),
                        path(page.url()),
                        page.key().text()
                    });
            open = insert(absent, pages) ? List.of() : absent;
        }
    }

    public void delete(Page page) {
        database.jdbc()
                .update(
                        "UPDATE visits_page SET origin = NULL, path = NULL WHERE url_key = ?",
                        page.key().text());
    }

    /** Deletes those of a site's pages whose slot column meets an SQL condition. */
    public void delete(long site, String slots) {
        Bulk.repeat(
                database,
                "UPDATE visits_page SET origin = NULL, path = NULL WHERE site = ? AND path IS NOT NULL AND " + slots,
                site);
    }

    /** Moves each search on to its own row, or to its first free candidate. */
    private void probe(List<Search> searches) {
        for (List<Search> open = searches; !open.isEmpty(); ) {
            Map<UrlKey, Row> taken = new HashMap<>();
            database.queryIn(
                    SELECT + " FORCE INDEX (by_key) WHERE url_key IN (?...)",
                    open.stream().map(search -> search.key.text()).toList(),
                    result -> {
                        Row row = rowOf(result);
                        taken.put(row.key(), row);
                    });
            List<Search> displaced = new ArrayList<>();
            for (Search search : open) {
                Row row = taken.get(search.key);
                if (row == null || row.identity().equals(search.identity)) {
                    search.row = row;
                } else {
                    search.key = search.identity.candidate(++search.attempt);
                    displaced.add(search);
                }
            }
            open = displaced;
        }
    }

    /** Returns whether all went in. Otherwise some have lost their key. */
    private boolean insert(List<Search> searches, Map<String, Page> pages) {
        return searches.size()
                == database.insert(
                        "INSERT IGNORE INTO visits_page (site, serial, url_key, url_hash, slot, origin, path) VALUES (?,?,?,?,?,?,?)",
                        searches,
                        search -> {
                            Place place = Objects.requireNonNull(pages.get(search.url))
                                    .place();
                            return new Object[] {
                                place.site(),
                                place.serial(),
                                search.key.text(),
                                search.identity.bytes(),
                                Slots.of(search.url),
                                origin(search.url),
                                path(search.url)
                            };
                        });
    }

    private static byte[] origin(String url) {
        return url.substring(0, PageUrl.pathStart(url)).getBytes(UTF_8);
    }

    private static byte[] path(String url) {
        return url.substring(PageUrl.pathStart(url)).getBytes(UTF_8);
    }

    private static Row rowOf(ResultSet row) throws SQLException {
        byte[] path = row.getBytes(6);
        return new Row(
                new UrlKey(row.getString(1)),
                Identity.read(row.getBytes(2)),
                new Place(row.getLong(3), row.getLong(4)),
                path == null ? null : new String(row.getBytes(5), UTF_8) + new String(path, UTF_8));
    }
}
