package io.tallyline.service;

import io.tallyline.service.config.Settings;
import io.tallyline.service.config.SettingsError;
import io.tallyline.service.config.SettingsFile;
import java.util.Map;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Starts any set of services in one Spring context, on one port. */
public final class Application {
    private static final Map<String, Object> DEFAULTS = Map.ofEntries(
            Map.entry("server.address", "127.0.0.1"),
            // A URL of 8,192 characters can be nine times as long once it is escaped into a query.
            Map.entry("server.netty.max-initial-line-length", "80KB"),
            Map.entry("server.max-http-request-header-size", "32KB"),
            Map.entry("server.netty.idle-timeout", "2m"),
            Map.entry("spring.lifecycle.timeout-per-shutdown-phase", "5s"),
            Map.entry("spring.config.location", "optional:classpath:/none/"),
            Map.entry("spring.web.resources.add-mappings", "false"),
            Map.entry("logging.level.root", "warn"),
            Map.entry("logging.level.io.tallyline", "info"),
            Map.entry("logging.level.org.apache.kafka", "error"),
            Map.entry("logging.level.org.flywaydb", "error"),
            // It quotes a malformed request, whose path may hold a ping key.
            Map.entry("logging.level.reactor.netty.http.server", "error"),
            Map.entry("logging.level.com.zaxxer.hikari", "error"),
            // They print a stack trace for a lost connection, which the caller reports in one line.
            Map.entry("logging.level.org.springframework.jdbc.support.JdbcTransactionManager", "off"),
            Map.entry("logging.level.org.springframework.transaction.support.TransactionTemplate", "off"),
            Map.entry("logging.pattern.console", "%d{yyyy-MM-dd HH:mm:ss.SSS} %-5p %logger{0}: %m%n%ex"));

    private Application() {}

    /** {@code overrides} beat the environment's Spring settings, which beat those of the file. */
    public static ConfigurableApplicationContext start(
            SettingsFile file, Map<String, Object> overrides, Class<?>... services) {
        Settings settings = file.current();
        if (settings.secret().isEmpty()) {
            throw new SettingsError("Set TALLYLINE_SECRET to the same long random text for every service and copy.");
        }
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("overrides", overrides));
        environment.getPropertySources().addLast(new MapPropertySource("file", file.springProperties()));
        return new SpringApplicationBuilder(CommonService.class)
                .sources(services)
                .environment(environment)
                .properties(DEFAULTS)
                .web(WebApplicationType.REACTIVE)
                .bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false)
                .registerShutdownHook(false)
                .initializers((ConfigurableApplicationContext context) -> {
                    context.getBeanFactory().registerSingleton("settingsFile", file);
                    context.getBeanFactory().registerSingleton("settings", settings);
                })
                .run();
    }
}
