package io.tallyline.launcher;

import io.tallyline.launcher.backup.BackupCommand;
import io.tallyline.launcher.backup.RestoreCommand;
import io.tallyline.launcher.channel.TestChannelCommand;
import io.tallyline.launcher.check.CheckCommand;
import io.tallyline.launcher.crontab.ImportCrontabCommand;
import io.tallyline.launcher.demo.DemoCommand;
import io.tallyline.launcher.key.KeyCommand;
import io.tallyline.launcher.logs.ImportCommand;
import io.tallyline.launcher.push.PushCommand;
import io.tallyline.launcher.server.ServeCommand;
import io.tallyline.launcher.server.UpCommand;
import io.tallyline.launcher.status.StatusCommand;
import io.tallyline.launcher.work.WorkCommand;
import io.tallyline.launcher.wrap.WrapCommand;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tallyline} command. */
@Command(
        name = "tallyline",
        description = "Counts visits, tracks jobs, sends alerts and runs push campaigns.",
        mixinStandardHelpOptions = true,
        versionProvider = Tallyline.Version.class,
        scope = ScopeType.INHERIT,
        usageHelpAutoWidth = true)
public final class Tallyline {
    private Tallyline() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(arguments).execute(arguments));
    }

    /** In the order of the help text. */
    private static Map<String, Class<?>> commands() {
        var commands = new LinkedHashMap<String, Class<?>>();
        commands.put("up", UpCommand.class);
        commands.put("serve", ServeCommand.class);
        commands.put("status", StatusCommand.class);
        commands.put("demo", DemoCommand.class);
        commands.put("key", KeyCommand.class);
        commands.put("import", ImportCommand.class);
        commands.put("work", WorkCommand.class);
        commands.put("push", PushCommand.class);
        commands.put("wrap", WrapCommand.class);
        commands.put("import-crontab", ImportCrontabCommand.class);
        commands.put("check", CheckCommand.class);
        commands.put("test-channel", TestChannelCommand.class);
        commands.put("backup", BackupCommand.class);
        commands.put("restore", RestoreCommand.class);
        return commands;
    }

    /** Reading a command's annotations takes time and loads its libraries, so only the one that is named is read. */
    public static CommandLine commandLine(String... arguments) {
        var root = new CommandLine(new Tallyline());
        Map<String, Class<?>> commands = commands();
        if (arguments.length > 0 && commands.containsKey(arguments[0])) {
            root.addSubcommand(arguments[0], commands.get(arguments[0]));
        } else {
            commands.forEach(root::addSubcommand);
            root.addSubcommand(CompletionCommand.class);
        }
        // An argument such as curl's @file belongs to the command that is wrapped.
        return root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Tallyline::reportMisuse)
                .setExecutionExceptionHandler(Tallyline::reportFailure);
    }

    private static int reportMisuse(ParameterException misuse, String[] arguments) {
        CommandLine command = misuse.getCommandLine();
        Output.failure(arguments, new Failure(Failure.Kind.USAGE, misuse.getMessage()));
        command.getErr().println(misuse.getMessage());
        UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
        command.getErr().println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        return command.getCommandSpec().exitCodeOnInvalidInput();
    }

    private static int reportFailure(Exception thrown, CommandLine command, ParseResult parsed) throws Exception {
        Failure failure = Failure.of(thrown);
        Output.failure(parsed.originalArgs().toArray(String[]::new), failure);
        if (failure.error() == Failure.Kind.INTERNAL) {
            throw thrown;
        }
        command.getErr().println("tallyline: " + failure.detail());
        return 1;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Tallyline.class.getPackage().getImplementationVersion();
            return new String[] {"tallyline " + (version == null ? "(not packaged)" : version)};
        }
    }
}
