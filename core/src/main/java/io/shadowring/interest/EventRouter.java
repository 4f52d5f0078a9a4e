package io.shadowring.interest;

import io.shadowring.Counter;
import io.shadowring.EventResult;
import io.shadowring.event.EventChannel;
import io.shadowring.layout.ActorReader;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Scratch;
import io.shadowring.wire.Handles;
import org.jspecify.annotations.Nullable;

/** Holds a tick's events until its commit decides who sees their actors. The game thread owns it. */
public final class EventRouter {
    /** The most events between two commits. */
    private static final int CAPACITY = 65_536;

    private static final int ACTOR = 0;
    private static final int TARGET = 8;
    private static final int LENGTH = 12;
    private static final int RELIABLE = 14;
    private static final int BYTES = 16;

    private final Rules rules;
    private final Viewers viewers;
    private final Scratch staged;
    private final LongList found;
    private int count;
    private long searches;

    EventRouter(Pool pool, Rules rules, Viewers viewers) {
        this.rules = rules;
        this.viewers = viewers;
        staged = new Scratch(pool);
        found = new LongList(pool);
    }

    /** Stages an event for one viewer, or with none, for all who see the actor. */
    public EventResult stage(@Nullable Viewer target, long actor, boolean reliable, BitWriter encoded) {
        if (count == CAPACITY || (target != null && !reserve(target, reliable))) {
            return EventResult.QUEUE_FULL;
        }
        int length = (int) encoded.bytes();
        long event = staged.append(BYTES + (long) Memory.align(length));
        Memory.putLong(event + ACTOR, actor);
        Memory.putInt(event + TARGET, target == null ? Rules.NONE : target.index);
        Memory.putShort(event + LENGTH, (short) length);
        Memory.putByte(event + RELIABLE, (byte) (reliable ? 1 : 0));
        Memory.copy(encoded.at(0), event + BYTES, length);
        count++;
        return EventResult.QUEUED;
    }

    /** Puts each staged event in the outboxes of its recipients. */
    void route(long tick) {
        for (long offset = 0; offset < staged.size(); ) {
            long event = staged.at(offset);
            offset += BYTES + Memory.align(Memory.getShort(event + LENGTH));
            int target = Memory.getInt(event + TARGET);
            int slot = Handles.slot(Memory.getLong(event + ACTOR));
            found.clear();
            if (target != Rules.NONE) {
                found.add(target);
            } else if (rules.isAlways(slot)) {
                viewers.listAll(found);
            } else {
                rules.listInvolved(slot, found);
            }
            searches++;
            for (int i = 0; i < found.size(); i++) {
                Viewer viewer = viewers.at((int) found.get(i));
                if (viewer != null && viewer.foundBy != searches) {
                    viewer.foundBy = searches;
                    deliver(viewer, event, tick, target != Rules.NONE);
                }
            }
        }
        staged.truncate(0);
        count = 0;
    }

    private static boolean reserve(Viewer target, boolean reliable) {
        EventChannel events = target.events;
        if (events == null) {
            return false;
        }
        if (reliable
                ? target.stagedReliable >= target.farewell.room(events.reliableOut)
                : target.stagedUnreliable >= events.unreliableOut.room()) {
            return false;
        }
        target.stagedReliable += reliable ? 1 : 0;
        target.stagedUnreliable += reliable ? 0 : 1;
        return true;
    }

    private void deliver(Viewer viewer, long event, long tick, boolean addressed) {
        viewer.stagedReliable = 0;
        viewer.stagedUnreliable = 0;
        long actor = Memory.getLong(event + ACTOR);
        int slot = Handles.slot(actor);
        EventChannel events = viewer.events;
        if (events == null
                || (actor != ActorReader.NO_ACTOR && !rules.sees(viewer, slot, rules.override(viewer, slot)))) {
            viewer.counters.add(Counter.EVENTS_REFUSED, addressed ? 1 : 0);
            return;
        }
        boolean reliable = Memory.getByte(event + RELIABLE) != 0;
        int length = Memory.getShort(event + LENGTH);
        if (!(reliable ? events.reliableOut : events.unreliableOut).offer(tick, actor, event + BYTES, length)) {
            if (reliable) {
                viewer.onOverflow.run();
            } else {
                viewer.counters.add(Counter.EVENTS_OVERFLOWED, 1);
            }
        }
    }
}
