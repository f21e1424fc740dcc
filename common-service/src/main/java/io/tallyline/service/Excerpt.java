package io.tallyline.service;

/** Shortens text without splitting a surrogate pair. An ellipsis marks what is gone. */
public final class Excerpt {
    private Excerpt() {}

    /** Keeps both ends, since a stack trace says most at its start and a job's output at its end. */
    public static String ends(String text, int max) {
        return text.length() <= max ? text : start(text, max / 2) + suffix(text, max - max / 2);
    }

    public static String start(String text, int max) {
        if (text.length() <= max) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(max - 1)) ? max - 2 : max - 1) + "…";
    }

    public static String end(String text, int max) {
        return text.length() <= max ? text : "…" + suffix(text, max - 1);
    }

    private static String suffix(String text, int length) {
        int from = text.length() - length;
        return text.substring(Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from);
    }
}
