package io.tallyline.launcher;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Prints completion for bash or zsh: source <(tallyline completion)")
final class CompletionCommand implements Runnable {
    /** picocli offers an enum's values as Java spells them, and people type them in lower case. */
    private static final Pattern VALUES = Pattern.compile("_args=\\(.*?\\)");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        String script = VALUES.matcher(
                        AutoComplete.bash(spec.root().name(), spec.root().commandLine()))
                .replaceAll(values -> Matcher.quoteReplacement(values.group().toLowerCase(Locale.ROOT)));
        spec.commandLine().getOut().append(script).flush();
    }
}
