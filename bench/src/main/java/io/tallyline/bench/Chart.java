package io.tallyline.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The ratios to the peers as an SVG, on a logarithmic scale, with each row's mark and aim. */
final class Chart {
    private static final int LEFT = 230;
    private static final int PER_DOUBLING = 70;
    private static final int ROW = 28;
    private static final int TOP = 50;
    private static final double LEAST = 0.25;
    private static final double MOST = 32;

    private Chart() {}

    static String of(List<Result> results) {
        List<Result> rows =
                results.stream().filter(result -> result.ratio() != null).toList();
        int bottom = TOP + ROW * rows.size();
        StringBuilder svg = new StringBuilder(format("""
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 %d" font-family="sans-serif" font-size="13" fill="#1f2933">
                <title>Tallyline's speed as a multiple of its peers'</title>
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="12" y="24" font-weight="bold">Tallyline's speed as a multiple of its peer's</text>
                <text x="788" y="24" text-anchor="end">● must reach   ○ aim</text>
                """, bottom + 28));
        for (double ratio = LEAST; ratio <= MOST; ratio *= 2) {
            svg.append(format(
                    """
                    <path d="M%1$.0f %2$dV%3$d" stroke="%4$s"/><text x="%1$.0f" y="%5$d" text-anchor="middle">%6$s</text>
                    """,
                    x(ratio), TOP - 8, bottom, ratio == 1 ? "#1f2933" : "#e1e5ea", bottom + 16, Table.times(ratio)));
        }
        for (int i = 0; i < rows.size(); i++) {
            svg.append(row(rows.get(i), TOP + ROW * i));
        }
        return svg.append("</svg>\n").toString();
    }

    private static String row(Result result, int y) {
        double ratio = Objects.requireNonNull(result.ratio());
        return format(
                        """
                        <text x="%d" y="%d" text-anchor="end">%s</text>
                        <rect x="%d" y="%d" width="%.0f" height="18" fill="%s"/>
                        <text x="788" y="%2$d" text-anchor="end" font-weight="bold">%8$.2f×</text>
                        """,
                        LEFT - 10,
                        y + 14,
                        result.work(),
                        LEFT,
                        y,
                        x(ratio) - LEFT,
                        result.misses() ? "#e8927c" : "#8fb8e8",
                        ratio)
                + (result.mustReach() == 0 ? "" : mark(result.mustReach(), y, "#1f2933"))
                + mark(result.aim(), y, "white");
    }

    private static String mark(double ratio, int y, String fill) {
        return format(
                "<circle cx=\"%.0f\" cy=\"%d\" r=\"4\" fill=\"%s\" stroke=\"#1f2933\"/>\n", x(ratio), y + 9, fill);
    }

    private static double x(double ratio) {
        return LEFT + PER_DOUBLING * Math.log(Math.clamp(ratio, LEAST, MOST) / LEAST) / Math.log(2);
    }

    @FormatMethod
    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
