package io.tallyline.service.http;

import io.tallyline.events.EventJson;
import io.tallyline.events.InvalidField;
import io.tallyline.service.Causes;
import io.tallyline.service.Refusal;
import io.tallyline.service.json.JsonFaults;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.MethodParameter;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.TransactionException;
import org.springframework.web.server.MissingRequestValueException;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebInputException;
import org.springframework.web.util.DisconnectedClientHelper;
import tools.jackson.core.JacksonException;

/** Turns any failure into an RFC 9457 reply. */
public final class Problems {
    static final String BODY_TOO_LARGE = "The body is larger than the limit of 8 MiB.";

    private static final Logger log = LoggerFactory.getLogger(Problems.class);

    private Problems() {}

    public static Reply of(Throwable failure) {
        if (Causes.find(failure, Refusal.class) instanceof Refusal refusal) {
            return reply(refusal.status(), refusal.detail(), Map.of());
        }
        if (failure instanceof ServerWebInputException
                && Causes.find(failure, JacksonException.class) instanceof JacksonException json) {
            return invalid(JsonFaults.explain(json));
        }
        if (failure instanceof ServerWebInputException input
                && failure.getCause() instanceof TypeMismatchException
                && input.getMethodParameter() instanceof MethodParameter parameter) {
            String reason = Causes.find(failure, InvalidField.class) instanceof InvalidField known
                    ? known.reason()
                    : "must be " + JsonFaults.describe(parameter.getParameterType());
            return invalid(new InvalidField(String.valueOf(parameter.getParameterName()), reason));
        }
        if (Causes.find(failure, InvalidField.class) instanceof InvalidField invalid) {
            return invalid(invalid);
        }
        if (Causes.find(failure, DataBufferLimitException.class) != null) {
            return reply(413, BODY_TOO_LARGE, Map.of());
        }
        if (failure instanceof ResponseStatusException status) {
            return ofWebFlux(status);
        }
        if (isOutage(failure)) {
            return reply(503, "MySQL cannot be reached. Try again shortly.", Map.of());
        }
        log.error("A request failed", failure);
        return reply(500, "Tallyline failed on this request. Its log has the cause.", Map.of());
    }

    static Reply reply(int status, String detail, Map<String, ?> more) {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("type", "about:blank");
        problem.put("title", HttpStatus.valueOf(status).getReasonPhrase());
        problem.put("status", status);
        problem.put("detail", detail);
        problem.putAll(more);
        Reply reply = Reply.of(status, "application/problem+json", EventJson.MAPPER.writeValueAsBytes(problem));
        return switch (status) {
            case 401 -> reply.with("WWW-Authenticate", "Bearer");
            case 429, 503 -> reply.with("Retry-After", "2");
            default -> reply;
        };
    }

    private static Reply invalid(InvalidField invalid) {
        return reply(
                400,
                String.valueOf(invalid.getMessage()),
                invalid.field().isEmpty() ? Map.of() : Map.of("field", invalid.field()));
    }

    private static Reply ofWebFlux(ResponseStatusException e) {
        if (e instanceof MissingRequestValueException missing) {
            return invalid(new InvalidField(missing.getName(), "is required"));
        }
        if (e instanceof ServerWebInputException input && input.getMethodParameter() != null) {
            return invalid(new InvalidField("", "the body is empty; it must be JSON"));
        }
        int status = e.getStatusCode().value();
        Reply reply =
                reply(status, status == 404 ? "There is no such route." : String.valueOf(e.getReason()), Map.of());
        String allowed = e.getHeaders().getFirst("Allow");
        return allowed == null ? reply : reply.with("Allow", allowed);
    }

    /** Spring goes by the innermost cause, which looks the same when it is MySQL or Kafka that has gone. */
    static boolean isClientGone(Throwable failure) {
        return DisconnectedClientHelper.isClientDisconnectedException(failure)
                && Causes.find(failure, SQLException.class) == null
                && Causes.find(failure, Refusal.class) == null;
    }

    private static boolean isOutage(Throwable failure) {
        return Causes.find(failure, SQLException.class) != null
                && Stream.of(
                                DataAccessResourceFailureException.class,
                                TransientDataAccessException.class,
                                RecoverableDataAccessException.class,
                                TransactionException.class)
                        .anyMatch(kind -> Causes.find(failure, kind) != null);
    }
}
