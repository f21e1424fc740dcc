package io.tallyline.bench.visits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.bench.Text;
import io.tallyline.events.Visit;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Visits from 60,000 addresses, 100 browsers and 20 referrers, to 10,000 pages whose popularity falls off as 1/n. */
final class Traffic {
    static final String SITE = "shop.example.com";
    static final int PAGES = 10_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final byte[][] urls = pieces(PAGES, page -> "{\"url\":\"" + url(page));
    private final byte[][] addresses = pieces(60_000, address -> "\",\"ip\":\"" + address(address));
    private final byte[][] agents = pieces(100, agent -> "\",\"userAgent\":\"" + agent(agent));
    private final byte[][] referrers = pieces(20, referrer -> "\",\"referrer\":\"" + referrer(referrer) + "\"");
    private long ids;

    static String url(long page) {
        return "https://" + SITE + path(page);
    }

    int page() {
        return (int) Math.pow(PAGES + 1, random.nextDouble()) - 1;
    }

    void visit(Text body, boolean withId) {
        body.add(urls[page()])
                .add(any(addresses))
                .add(any(agents))
                .add(any(referrers))
                .add(withId ? ",\"id\":\"visit-" + ids++ + "\"}" : "}");
    }

    /** To any page, also beyond the usual 10,000. */
    void visitTo(Text body, long page) {
        body.add("{\"url\":\"" + url(page))
                .add(any(addresses))
                .add(any(agents))
                .add(any(referrers))
                .add("}");
    }

    Visit visit() {
        return new Visit(
                url(page()),
                null,
                null,
                address(random.nextInt(addresses.length)),
                agent(random.nextInt(agents.length)),
                null,
                referrer(random.nextInt(referrers.length)));
    }

    /** An address keeps its browser, as in real logs. GoAccess slows greatly when nearly every line is a new visitor. */
    String logLine(String time) {
        int visitor = random.nextInt(addresses.length);
        return address(visitor) + " - - [" + time + "] \"GET " + path(page()) + " HTTP/1.1\" 200 "
                + random.nextInt(500, 90_000) + " \"" + referrer(random.nextInt(referrers.length)) + "\" \""
                + agent(visitor % agents.length) + "\"\n";
    }

    private static String path(long page) {
        return "/catalogue/section-" + page % 40 + "/item-" + page;
    }

    private static String address(int number) {
        return "198.18." + number / 250 + "." + (1 + number % 250);
    }

    private static String agent(int number) {
        String system = List.of(
                        "Windows NT 10.0; Win64; x64",
                        "Macintosh; Intel Mac OS X 10_15_7",
                        "X11; Linux x86_64",
                        "Linux; Android 10; K")
                .get(number % 4);
        return "Mozilla/5.0 (" + system + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + (120 + number / 4)
                + ".0.0.0 Safari/537.36";
    }

    private static String referrer(int number) {
        return "https://news-" + number + ".example.org/story";
    }

    private byte[] any(byte[][] pieces) {
        return pieces[random.nextInt(pieces.length)];
    }

    private static byte[][] pieces(int count, IntFunction<String> piece) {
        return IntStream.range(0, count)
                .mapToObj(number -> piece.apply(number).getBytes(UTF_8))
                .toArray(byte[][]::new);
    }
}
