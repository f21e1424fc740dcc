-- Deliveries that were given up and then discarded. A notice with neither a work row nor one of these has arrived.
CREATE TABLE IF NOT EXISTS alerts_discarded (
    name VARBINARY(512) NOT NULL PRIMARY KEY,
    discarded_at BIGINT NOT NULL,
    attempts INT NOT NULL,
    last_error VARCHAR(1000) NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
