package io.shadowring;

/** What became of an event that was handed over for sending. */
public enum EventResult {
    /** It will be sent. */
    QUEUED,
    /** Nothing was queued, because too many events are waiting. Try again on a later tick. */
    QUEUE_FULL,
    /** Nothing was queued, because the connection is closed or the actor has no owner. */
    NO_RECIPIENT
}
