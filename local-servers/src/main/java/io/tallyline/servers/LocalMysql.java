package io.tallyline.servers;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** MySQL or MariaDB as a child process, which syncs every commit. */
public final class LocalMysql extends ChildServer {
    /** The database of {@code tallyline up}. */
    public static final String DATABASE = "tallyline";

    private static final String USER = "tallyline";

    private final Path folder;
    private final String password;

    /** @param folder an existing folder, as an absolute path, for the files named {@code mysql*} */
    public LocalMysql(Path folder) {
        super("MySQL", pidFile(folder.resolve("mysql.pid")), folder.resolve("mysql.log"));
        this.folder = folder;
        this.password = passwordIn(folder);
    }

    /** Creates the database if it is missing. The server must be running. */
    public DatabaseLogin database(String name) {
        try (var connection = login("").connect();
                var statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE IF NOT EXISTS " + statement.enquoteIdentifier(name, false));
            return login(name);
        } catch (SQLException e) {
            throw new ServerError("MySQL did not create the database " + name + ": " + e.getMessage(), e);
        }
    }

    /** How to reach {@link #DATABASE} on the server that another process runs in the folder. */
    public static DatabaseLogin runningIn(Path folder) throws IOException {
        var options = new Properties();
        options.load(new StringReader(Files.readString(folder.resolve("mysql.cnf"))));
        return login(Integer.parseInt(options.getProperty("port", "")), DATABASE, passwordIn(folder));
    }

    private static String passwordIn(Path folder) {
        return PrivateFiles.secret(folder.resolve("mysql.password"));
    }

    public static Path dataIn(Path folder) {
        return folder.resolve("mysql");
    }

    private static PidFile pidFile(Path path) {
        return new PidFile(path, "--pid-file=" + path);
    }

    private DatabaseLogin login(String database) {
        return login(port(), database, password);
    }

    private static DatabaseLogin login(int port, String database, String password) {
        String url = "jdbc:mysql://%s:%s/%s?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(Ports.LOOPBACK, port, database);
        return new DatabaseLogin(url, USER, password);
    }

    @Override
    List<String> prepare() {
        MysqlProgram program = MysqlProgram.find();
        Path data = dataIn(folder);
        if (!Files.exists(data)) {
            program.initialise(data);
        }
        program.checkCanOpen(data);

        // The server runs this before it takes connections, so the root account is never open without a password.
        Path accounts = folder.resolve("mysql.sql");
        PrivateFiles.write(accounts, """
                ALTER USER IF EXISTS 'root'@'localhost' ACCOUNT LOCK;
                CREATE USER IF NOT EXISTS '%1$s'@'%2$s' IDENTIFIED BY '%3$s';
                ALTER USER '%1$s'@'%2$s' IDENTIFIED BY '%3$s';
                GRANT ALL ON *.* TO '%1$s'@'%2$s';
                """.formatted(USER, Ports.LOOPBACK, password));
        Path options = folder.resolve("mysql.cnf");
        PrivateFiles.write(options, """
                # Written at every start.
                [mysqld]
                bind_address=%s
                port=%s
                socket=
                skip_name_resolve
                skip_log_bin
                performance_schema=OFF
                character_set_server=utf8mb4
                max_connections=500
                max_allowed_packet=128M
                net_buffer_length=128K
                innodb_flush_log_at_trx_commit=1
                innodb_buffer_pool_size=%sM
                """.formatted(Ports.LOOPBACK, port(), cacheMebibytes()) + program.ownOptions());
        return program.command("--defaults-file=" + options, "--datadir=" + data, "--init-file=" + accounts);
    }

    /** An eighth of the memory, within bounds. The server takes it only as the tables grow into it. */
    private static long cacheMebibytes() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return 512L * Math.clamp(Math.round((double) memory / 8 / (512 << 20)), 1, 4);
    }

    @Override
    boolean answers() {
        DatabaseLogin login = login("");
        var impatient = new DatabaseLogin(login.url() + "&connectTimeout=2000&socketTimeout=2000", USER, password);
        try (var _ = impatient.connect()) {
            return true;
        } catch (SQLException notYet) {
            return false;
        }
    }
}
