package io.tallyline.launcher.crontab;

import io.tallyline.events.Alert;
import io.tallyline.events.InvalidField;
import io.tallyline.launcher.ShellWords;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts a crontab command under {@code tallyline wrap} without changing what it does.
 *
 * @param program the path of the tallyline command
 */
record Wrapping(String program) {
    // A program by its path, with plain arguments and at most some redirections of its output. It needs no second
    // shell, and its redirections can apply to wrap, which then sees the output that they would have hidden.
    private static final Pattern SIMPLE = Pattern.compile(
            "/[\\w./+-]++(?:\\s++[\\w./:@+,=-]++(?!>))*+(?:\\s++[12]?>>?\\s*+(?:&[12]|[\\w./+-]++))*+\\s*+");
    private static final Pattern WRAP = Pattern.compile("tallyline'?\\s++wrap(?=\\s)");
    private static final Pattern LAST_WORD = Pattern.compile("\\s(\\S++)\\s++--\\s");
    private static final Pattern LITERAL = Pattern.compile("([\"']?)([\\p{L}\\p{M}\\p{N}_.:/@+=,-]++)\\1");

    /** The word that gives the type of a command that is wrapped already, as it is written. */
    static Optional<String> typeWord(String command) {
        Matcher wrap = WRAP.matcher(command);
        Matcher word = LAST_WORD.matcher(command);
        return wrap.find() && word.find(wrap.end()) ? Optional.of(word.group(1)) : Optional.empty();
    }

    /** A guess at what a shell makes of anything more would give a monitor that nothing ever pings. */
    static String type(String word) {
        Matcher literal = LITERAL.matcher(word);
        if (!literal.matches()) {
            throw new InvalidField("type", "is not one plain word, so write its monitor by hand");
        }
        return Alert.checkType(literal.group(2));
    }

    String line(CronJob job, String type, String shell) {
        String command = SIMPLE.matcher(job.command()).matches()
                ? job.command()
                : word(shell) + " -c " + ShellWords.quote(job.command());
        return job.lead() + word(program) + " wrap " + type + " -- " + command + job.input();
    }

    private static String word(String text) {
        if (text.contains("\\%")) {
            throw new InvalidField("", "cron has no way to write the path " + text);
        }
        return ShellWords.quote(text).replace("%", "\\%");
    }
}
