package io.shadowring.bench.inspect;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import com.google.gson.JsonObject;
import io.shadowring.bench.trace.Spreadsheet;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import java.util.HexFormat;
import org.agrona.concurrent.UnsafeBuffer;

/** Values as the cells of a trace. */
final class Cells {
    private Cells() {}

    /** By slot and generation, since a spreadsheet would round a long handle. */
    static String handle(long actor) {
        return actor == NO_ACTOR ? "" : "s" + (int) actor + "g" + (actor >>> Integer.SIZE);
    }

    static String of(ActorReader from, Cmd cmd, long actor) {
        if (cmd.kind().isCollection()) {
            return items(from, cmd, actor).toString();
        }
        String value = value(from, cmd, actor, NO_ITEM);
        return cmd.kind() == Kind.STRING || cmd.kind() == Kind.ENUM ? Spreadsheet.text(value) : value;
    }

    private static JsonObject items(ActorReader from, Cmd collection, long actor) {
        JsonObject items = new JsonObject();
        for (long id = from.nextItem(collection, actor, NO_ITEM);
                id != NO_ITEM;
                id = from.nextItem(collection, actor, id)) {
            JsonObject item = new JsonObject();
            for (Cmd member : collection.items().cmds()) {
                item.addProperty(member.name(), value(from, member, actor, id));
            }
            items.add(Long.toString(id), item);
        }
        return items;
    }

    private static String value(ActorReader from, Cmd cmd, long actor, long item) {
        return switch (cmd.kind()) {
            case STRING ->
                from.appendText(cmd, actor, item, new StringBuilder()).toString();
            case BYTES -> {
                byte[] bytes = new byte[from.length(cmd, actor, item)];
                from.getBytes(cmd, actor, item, new UnsafeBuffer(bytes), 0);
                yield "0x" + HexFormat.of().formatHex(bytes);
            }
            case REFERENCE -> handle(from.bits(cmd, actor, item));
            default -> cmd.format(from.bits(cmd, actor, item));
        };
    }
}
