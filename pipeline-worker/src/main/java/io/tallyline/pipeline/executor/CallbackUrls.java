package io.tallyline.pipeline.executor;

import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.job.AttemptId;
import io.tallyline.service.job.Callbacks;
import java.net.URI;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

@Component
public final class CallbackUrls {
    private final SettingsFile settings;
    private final Environment environment;
    private final Callbacks callbacks;

    CallbackUrls(SettingsFile settings, Environment environment) {
        this.settings = settings;
        this.environment = environment;
        this.callbacks = new Callbacks(settings.current().secret());
    }

    String of(AttemptId attempt) {
        URI configured = settings.current().publicUrl();
        String base = configured != null
                ? configured.toString()
                : "http://127.0.0.1:"
                        + environment.getProperty("local.server.port", environment.getProperty("server.port", "8080"));
        return StringUtils.trimTrailingCharacter(base, '/') + Callbacks.PATH + callbacks.token(attempt);
    }
}
