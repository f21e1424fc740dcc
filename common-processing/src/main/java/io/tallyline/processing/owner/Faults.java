package io.tallyline.processing.owner;

import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
import io.tallyline.processing.ledger.Positions;
import io.tallyline.processing.redis.Redis;
import io.tallyline.service.Causes;
import io.tallyline.service.Refusal;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.transaction.TransactionException;

/** Tells a failure that an event may have caused from one that no event can be blamed for. */
public final class Faults {
    private static final int INCORRECT_VALUE = 1366;
    private static final List<Class<?>> OUTAGES = List.of(
            Positions.Fenced.class,
            Restart.class,
            Refusal.class,
            Redis.Away.class,
            KafkaException.class,
            UncheckedIOException.class,
            DataAccessResourceFailureException.class,
            TransactionException.class);

    private Faults() {}

    /** The state cannot go on, and knows how its successor will do better. */
    public static final class Restart extends RuntimeException {
        public Restart(Throwable cause) {
            super(cause);
        }
    }

    /** Of SQL's failures only those about the values count as an event's: a full disk or a missing table does not. */
    public static boolean isOutage(Throwable failure) {
        if (failure instanceof Restart) {
            return true;
        }
        if (Causes.find(failure, PacketTooBigException.class) != null) {
            return false;
        }
        if (Causes.find(failure, SQLException.class) instanceof SQLException sql) {
            String state = String.valueOf(sql.getSQLState());
            return !state.startsWith("22") && !state.startsWith("23") && sql.getErrorCode() != INCORRECT_VALUE;
        }
        return OUTAGES.stream().anyMatch(kind -> Causes.find(failure, kind) != null);
    }
}
