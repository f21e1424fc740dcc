package io.tallyline.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** How to reach one MySQL database. */
public record DatabaseLogin(String url, String username, String password) {
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url, username, password);
    }

    /** As Spring's settings. */
    public Map<String, String> settings() {
        return Map.of(
                "spring.datasource.url",
                url,
                "spring.datasource.username",
                username,
                "spring.datasource.password",
                password);
    }

    @Override
    public String toString() {
        return username + " at " + url;
    }
}
