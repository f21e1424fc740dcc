package io.tallyline.service.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.tallyline.service.Refusal;
import io.tallyline.service.config.KeySettings;
import io.tallyline.service.config.Settings;
import io.tallyline.service.config.SettingsFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The one key check. Keys are looked up by their hash, so the time taken tells nothing about them. */
@Component
public final class Keys {
    private static final String BEARER = "Bearer ";

    private volatile Map<HashCode, Caller> callers = Map.of();

    public Keys(SettingsFile file) {
        file.follow(this::load);
    }

    /** The caller behind an {@code Authorization} header: anonymous without a key, 401 with a wrong one. */
    public Caller ofHeader(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return Caller.ANONYMOUS;
        }
        return ofKey(authorization.substring(BEARER.length()));
    }

    public Caller ofKey(String key) {
        Caller caller = callers.get(hash(key));
        if (caller == null) {
            throw new Refusal(401, "This key is not known.");
        }
        return caller;
    }

    private void load(Settings settings) {
        Map<HashCode, Caller> loaded = new HashMap<>();
        for (KeySettings key : settings.keys()) {
            loaded.put(hash(key.key().reveal()), new Caller(key.name(), Set.copyOf(key.scopes())));
        }
        if (!settings.adminKey().isEmpty()) {
            loaded.put(hash(settings.adminKey().reveal()), new Caller("admin", Set.of(Scope.ADMIN)));
        }
        callers = loaded;
    }

    private static HashCode hash(String key) {
        return Hashing.sha256().hashString(key.strip(), UTF_8);
    }
}
