package io.shadowring.vectors;

import static io.shadowring.vectors.Bits.fresh;
import static io.shadowring.vectors.Bits.wellFormed;
import static io.shadowring.vectors.Bits.within;

import io.shadowring.vectors.Grammar.Event;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Takes a server's packets by the rules of docs/wire-format.md, and reads a client's by them too. */
final class ReferenceClient implements Holder {
    final Grammar grammar;

    /** The forms of packet and record that it has met. */
    final Set<String> seen = new TreeSet<>();

    private final Records records;
    private final Set<Long> accepted = new HashSet<>();
    private final Set<Long> acknowledged = new HashSet<>();
    private final Map<Long, Transfer> lanes = new HashMap<>();
    private final Map<Long, Message> reliable = new HashMap<>();
    private final List<Message> unreliable = new ArrayList<>();
    private final TreeSet<Long> unreliableNumbers = new TreeSet<>();
    private long taken;
    private long newest = -1;
    private boolean caughtUp;

    private record Transfer(long id, long total, long each, TreeMap<Long, byte[]> pieces) {
        boolean isComplete() {
            return pieces.size() * each >= total;
        }
    }

    /** A cancelled event or a barrier has no type. */
    private record Message(boolean reliable, long number, long tick, long actor, Event type, Row values) {}

    ReferenceClient(byte[] schema) {
        grammar = Grammar.read(schema);
        records = new Records(grammar, seen);
    }

    @Override
    public Map<Long, Map<String, String>> actors() {
        return records.actors();
    }

    @Override
    public String receive(byte[] packet, List<String> news) {
        try {
            Bits in = new Bits(packet);
            long type = in.u(8);
            long tick = in.varint();
            long sequence = in.varint();
            wellFormed(Set.of(1L, 2L, 3L, 5L).contains(type));
            fresh(tick >= newest - 64);
            if (type == 3) {
                holdEvents(in, tick);
            } else if (accepted.contains(sequence)) {
                return "DUPLICATE";
            } else {
                if (type == 2) {
                    fragment(in, tick, news);
                } else {
                    records.apply(in, tick, news);
                }
                accepted.add(sequence);
            }
            newest = Math.max(newest, tick);
            if (type == 5 && !caughtUp) {
                caughtUp = true;
                news.add("caught-up");
            }
            takeEvents(news);
            return "ACCEPTED";
        } catch (Bits.Dropped dropped) {
            return dropped.getMessage();
        }
    }

    /** Whether what another client sent, given the same packets, says just what this one holds. */
    boolean agreesWith(byte[] reply) {
        Bits in = new Bits(reply);
        long type = in.u(8);
        boolean agrees = in.varint() == 0;
        long last = in.varint();
        if (type == 4) {
            for (boolean more = true; more; ) {
                long first = last - in.golomb(2);
                for (long sequence = first; sequence <= last; sequence++) {
                    acknowledged.add(sequence);
                }
                more = in.bit();
                last = more ? first - 2 - in.golomb(0) : 0;
            }
            agrees &= acknowledged.equals(accepted);
        } else {
            agrees &= type == 3 && in.sized() == taken;
            for (long number = taken, end = taken + in.golomb(0); number < end; number++) {
                agrees &= in.bit() == reliable.containsKey(number);
            }
            readEvents(in, 0, false).forEach(message -> seen.add("event to server"));
        }
        in.end();
        return agrees;
    }

    private void fragment(Bits in, long tick, List<String> news) {
        long lane = within(in.varint(), 0, 63);
        Transfer transfer = new Transfer(in.varint(), in.varint(), in.varint(), new TreeMap<>());
        long index = in.varint();
        wellFormed(transfer.each >= 64 && transfer.total > transfer.each && index * transfer.each < transfer.total);
        byte[] piece = in.bytes(Math.min(transfer.each, transfer.total - index * transfer.each));
        in.end();
        Transfer held = lanes.get(lane);
        if (held != null && transfer.id <= held.id) {
            if (transfer.id < held.id || held.isComplete()) {
                return;
            }
            wellFormed(transfer.total == held.total && transfer.each == held.each);
            transfer.pieces.putAll(held.pieces);
        }
        transfer.pieces.putIfAbsent(index, piece);
        if (transfer.isComplete()) {
            ByteArrayOutputStream joined = new ByteArrayOutputStream();
            transfer.pieces.values().forEach(joined::writeBytes);
            Bits record = new Bits(joined.toByteArray());
            records.apply(record, within(record.varint(), 0, tick), news);
            seen.add("fragments");
        }
        lanes.put(lane, transfer);
    }

    private void holdEvents(Bits in, long tick) {
        in.sized();
        for (long count = within(in.golomb(0), 0, 256); count > 0; count--) {
            in.bit();
        }
        List<Message> messages = readEvents(in, tick, true);
        in.end();
        for (Message message : messages) {
            seen.add(
                    message.type == null
                            ? message.actor == 0 ? "cancelled event" : "barrier"
                            : message.reliable ? "reliable event" : "unreliable event");
            if (!message.reliable) {
                if (unreliableNumbers.add(message.number) && unreliableNumbers.last() - message.number < 64) {
                    unreliable.add(message);
                }
            } else if (message.number >= taken) {
                reliable.putIfAbsent(message.number, message);
            }
        }
    }

    private List<Message> readEvents(Bits in, long tick, boolean toClient) {
        List<Message> messages = new ArrayList<>();
        while (in.bit()) {
            boolean isReliable = in.bit();
            long number = in.sized();
            long eventTick = tick - within(in.sized(), 0, tick);
            long actor = in.handle();
            byte[] bytes = in.bytes(in.golomb(3));
            Event type = null;
            Row values = null;
            if (bytes.length > 0 || !isReliable) {
                Bits payload = new Bits(bytes);
                type = payload.oneOf(grammar.events());
                values = Row.whole(payload, type.payload().leaves());
                payload.end();
                wellFormed(type.toClient() == toClient && type.reliable() == isReliable);
            }
            messages.add(new Message(isReliable, number, eventTick, actor, type, values));
        }
        return messages;
    }

    private void takeEvents(List<String> news) {
        for (Message next = reliable.get(taken); next != null; next = reliable.get(taken)) {
            if (next.actor != 0 && records.knownAt(next.actor) < next.tick) {
                break;
            }
            handOver(reliable.remove(taken++), news);
        }
        unreliable.forEach(message -> handOver(message, news));
        unreliable.clear();
    }

    private void handOver(Message message, List<String> news) {
        if (message.type != null && (message.actor == 0 || records.heldSinceBefore(message.actor, message.tick))) {
            news.add(Holder.event(
                    message.type.payload().name(), message.actor, message.tick, message.values.contents()));
        }
    }
}
