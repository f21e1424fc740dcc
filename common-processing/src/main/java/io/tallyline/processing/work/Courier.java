package io.tallyline.processing.work;

import io.tallyline.service.log.Stream;
import java.util.List;

/** Declare this as a bean to deliver one kind of work. */
public interface Courier {
    Stream stream();

    String kind();

    /** Asked before every lease, so it may change. */
    Policy policy(String destination);

    /**
     * Runs on a virtual thread, and may block for as long as it needs: the leases are renewed meanwhile. Returns one
     * result per row, in their order. Throwing counts as a retry for all of them.
     */
    List<Delivery> deliver(String destination, List<Leased> work);

    /** Runs inside the transaction that sets the work aside, after a refusal or when it has grown too old. */
    default void gaveUp(Leased work, String reason) {}

    /** Runs inside the transaction in which an operator deletes work that was given up. */
    default void discarded(WorkTable.Undone work) {}
}
