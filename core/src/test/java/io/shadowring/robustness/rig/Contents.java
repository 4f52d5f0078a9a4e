package io.shadowring.robustness.rig;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.RepLayout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/** Reads every value of an actor or an event, and checks that its property can hold it. */
public final class Contents {
    private Contents() {}

    /** By name, with an item's id in its brackets: bits in decimal, bytes in hex, and a collection's size. */
    public static Map<String, String> of(ActorReader from, RepLayout layout, long actor) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Cmd cmd : layout.shape().cmds()) {
            values.put(cmd.name(), value(from, cmd, actor, NO_ITEM));
            for (long item = cmd.kind().isCollection() ? from.nextItem(cmd, actor, NO_ITEM) : NO_ITEM;
                    item != NO_ITEM;
                    item = from.nextItem(cmd, actor, item)) {
                for (Cmd member : cmd.items().cmds()) {
                    values.put(member.name().replace("[]", "[" + item + "]"), value(from, member, actor, item));
                }
            }
        }
        return values;
    }

    private static String value(ActorReader from, Cmd cmd, long actor, long item) {
        long number = cmd.kind().isScalar()
                ? from.bits(cmd, actor, item)
                : cmd.kind().isBytes() ? from.length(cmd, actor, item) : from.size(cmd, actor);
        Game.require(number >= cmd.min() && number <= cmd.max(), "a value is outside its property's range");
        if (!cmd.kind().isBytes()) {
            return Long.toString(number);
        }
        byte[] bytes = new byte[(int) number];
        from.getBytes(cmd, actor, item, new UnsafeBuffer(bytes), 0);
        Game.require(
                cmd.kind() == Kind.BYTES
                        || Arrays.equals(
                                bytes, new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8)),
                "a string is not UTF-8");
        return HexFormat.of().formatHex(bytes);
    }
}
