package io.shadowring.testing;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.RepLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import org.agrona.concurrent.UnsafeBuffer;

/** An actor's values on the heap: the bits of each scalar, and text for everything else. */
final class Snapshot {
    private static final int LONGEST_SHOWN = 200;

    private final RepLayout layout;
    private final long[] bits;
    private final String[] texts;

    Snapshot(ActorReader from, RepLayout layout, long actor) {
        this.layout = layout;
        List<Cmd> cmds = layout.shape().cmds();
        bits = new long[cmds.size()];
        texts = new String[cmds.size()];
        for (int i = 0; i < bits.length; i++) {
            Cmd cmd = cmds.get(i);
            bits[i] = cmd.kind().isScalar() ? from.bits(cmd, actor, NO_ITEM) : 0;
            texts[i] = cmd.kind().isScalar() ? "" : text(from, cmd, actor, NO_ITEM);
        }
    }

    /** Adds a desync for each leaf in which a replica differs from this, taking those it may not read at their defaults. */
    void compare(Snapshot held, Predicate<Cmd> readable, long connection, long actor, long tick, List<Desync> found) {
        if (!layout.name().equals(held.layout.name())) {
            found.add(new Desync(
                    connection, actor, layout.name(), Desync.PRESENCE, tick, layout.name(), held.layout.name()));
            return;
        }
        for (int i = 0; i < bits.length; i++) {
            Cmd cmd = layout.shape().cmds().get(i);
            boolean shown = readable.test(cmd);
            long wantedBits = shown || !cmd.kind().isScalar() ? bits[i] : cmd.defaultBits();
            String wanted = shown || cmd.kind().isScalar()
                    ? texts[i]
                    : cmd.kind().isBytes() ? text(cmd, cmd.defaultBytes()) : "[]";
            if (wantedBits != held.bits[i]) {
                found.add(new Desync(
                        connection,
                        actor,
                        layout.name(),
                        cmd.name(),
                        tick,
                        scalar(cmd, wantedBits),
                        scalar(cmd, held.bits[i])));
            } else if (!wanted.equals(held.texts[i])) {
                int from = Math.max(0, firstDifference(wanted, held.texts[i]) - LONGEST_SHOWN / 2);
                found.add(new Desync(
                        connection,
                        actor,
                        layout.name(),
                        cmd.name(),
                        tick,
                        cut(wanted, from),
                        cut(held.texts[i], from)));
            }
        }
    }

    private static String text(ActorReader from, Cmd cmd, long actor, long item) {
        if (cmd.kind().isScalar()) {
            return scalar(cmd, from.bits(cmd, actor, item));
        }
        if (cmd.kind().isBytes()) {
            byte[] bytes = new byte[from.length(cmd, actor, item)];
            from.getBytes(cmd, actor, item, new UnsafeBuffer(bytes), 0);
            return text(cmd, bytes);
        }
        List<String> items = new ArrayList<>();
        for (long id = from.nextItem(cmd, actor, NO_ITEM); id != NO_ITEM; id = from.nextItem(cmd, actor, id)) {
            StringBuilder one = new StringBuilder().append(id).append(':');
            for (Cmd member : cmd.items().cmds()) {
                one.append(' ').append(member.name()).append('=').append(text(from, member, actor, id));
            }
            items.add(one.toString());
        }
        return items.toString();
    }

    private static String text(Cmd cmd, byte[] bytes) {
        return cmd.kind() == Kind.STRING
                ? '"' + new String(bytes, StandardCharsets.UTF_8) + '"'
                : HexFormat.of().formatHex(bytes);
    }

    /** Two NaNs can differ, so those show their bits. */
    private static String scalar(Cmd cmd, long value) {
        return Double.isNaN(cmd.toDouble(value)) ? "NaN(" + Long.toHexString(value) + ")" : cmd.format(value);
    }

    private static int firstDifference(String a, String b) {
        int index = 0;
        while (index < a.length() && index < b.length() && a.charAt(index) == b.charAt(index)) {
            index++;
        }
        return index;
    }

    private static String cut(String text, int from) {
        int to = Math.min(text.length(), from + LONGEST_SHOWN);
        return (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
    }
}
