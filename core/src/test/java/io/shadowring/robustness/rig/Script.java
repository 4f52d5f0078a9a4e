package io.shadowring.robustness.rig;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.RepLayout;
import io.shadowring.replica.Replica;
import io.shadowring.server.World;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Hashing;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What each actor holds at each tick, as a function of its handle. The game thread writes it, and any other thread can
 * check a replica against it without sharing anything. One thread owns an instance.
 */
final class Script {
    /** A keyed collection gains an item at each step, and each item lasts up to this many. */
    private static final int LONGEST_STAY = 9;

    private static final String LETTERS = "abcdefgé";

    private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[512]);
    private final UnsafeBuffer held = new UnsafeBuffer(new byte[512]);
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder heldText = new StringBuilder();

    /** Writes what an actor is to hold at the next commit. It must be called for every commit. */
    void write(World world, long actor, RepLayout layout, long age) {
        int pace = pace(actor);
        if (age % pace != 0) {
            return;
        }
        long step = age / pace;
        List<Cmd> cmds = layout.shape().cmds();
        for (int i = Game.FIRST_SCRIPTED; i < cmds.size(); i++) {
            Cmd cmd = cmds.get(i);
            if (cmd.kind().isCollection()) {
                writeItems(world, actor, cmd, step);
            } else if (step % period(cmd, actor, NO_ITEM) == 0) {
                writeValue(world, actor, cmd, NO_ITEM, step);
            }
        }
    }

    /** Checks that a replica shows just what one connection could read of an actor at the tick that it names. */
    void check(Replica replica, long actor, long connection) {
        List<Cmd> cmds = replica.layoutOf(actor).shape().cmds();
        long ended = replica.bits(cmds.get(Game.ENDED), actor, NO_ITEM);
        long age = (ended == 0 ? replica.tickOf(actor) : ended) - replica.bits(cmds.get(Game.BORN), actor, NO_ITEM);
        boolean owner = replica.bits(cmds.get(Game.OWNER), actor, NO_ITEM) == connection;
        Cmd hiddenFrom = cmds.get(Game.HIDDEN_FROM);
        require(replica.bits(hiddenFrom, actor, NO_ITEM) != connection, replica, actor, hiddenFrom);
        long step = age / pace(actor);
        for (int i = Game.FIRST_SCRIPTED; i < cmds.size(); i++) {
            Cmd cmd = cmds.get(i);
            boolean right = !cmd.audience().includes(owner, false)
                    ? holdsDefault(replica, actor, cmd)
                    : cmd.kind().isCollection()
                            ? holdsItems(replica, actor, cmd, step)
                            : holdsValue(replica, actor, cmd, NO_ITEM, step);
            require(right, replica, actor, cmd);
        }
    }

    private void writeItems(World world, long actor, Cmd collection, long step) {
        if (collection.kind() == Kind.KEYED) {
            world.addItem(collection, actor);
        }
        while (collection.kind() == Kind.ARRAY && isPresent(collection, actor, world.size(collection, actor), step)) {
            world.addItem(collection, actor);
        }
        for (long item = lastItem(collection, step); item >= firstItem(collection, step); item--) {
            if (isPresent(collection, actor, item, step)) {
                for (Cmd member : collection.items().cmds()) {
                    writeValue(world, actor, member, item, step);
                }
            } else if (world.contains(collection, actor, item)) {
                world.removeItem(collection, actor, item);
            }
        }
    }

    private boolean holdsItems(Replica replica, long actor, Cmd collection, long step) {
        int count = 0;
        for (long item = firstItem(collection, step); item <= lastItem(collection, step); item++) {
            if (isPresent(collection, actor, item, step)) {
                count++;
                for (Cmd member : collection.items().cmds()) {
                    if (!replica.contains(collection, actor, item) || !holdsValue(replica, actor, member, item, step)) {
                        return false;
                    }
                }
            }
        }
        return replica.size(collection, actor) == count;
    }

    private void writeValue(World world, long actor, Cmd cmd, long item, long step) {
        long version = step / period(cmd, actor, item);
        switch (cmd.kind()) {
            case STRING -> world.putText(cmd, actor, item, text(cmd, mix(cmd, actor, item, version)));
            case BYTES -> world.putBytes(cmd, actor, item, bytes, 0, fill(cmd, mix(cmd, actor, item, version)));
            default -> world.putBits(cmd, actor, item, bits(cmd, actor, item, version));
        }
    }

    private boolean holdsValue(Replica replica, long actor, Cmd cmd, long item, long step) {
        long version = step / period(cmd, actor, item);
        if (cmd.kind() == Kind.STRING) {
            heldText.setLength(0);
            replica.appendText(cmd, actor, item, heldText);
            return heldText.compareTo(text(cmd, mix(cmd, actor, item, version))) == 0;
        }
        if (cmd.kind() == Kind.BYTES) {
            return holdsBytes(replica, actor, cmd, item, fill(cmd, mix(cmd, actor, item, version)));
        }
        return replica.bits(cmd, actor, item) == bits(cmd, actor, item, version);
    }

    private boolean holdsDefault(Replica replica, long actor, Cmd cmd) {
        if (cmd.kind().isBytes()) {
            byte[] value = cmd.defaultBytes();
            bytes.putBytes(0, value);
            return holdsBytes(replica, actor, cmd, NO_ITEM, value.length);
        }
        return cmd.kind().isScalar()
                ? replica.bits(cmd, actor, NO_ITEM) == cmd.defaultBits()
                : replica.size(cmd, actor) == 0;
    }

    private boolean holdsBytes(Replica replica, long actor, Cmd cmd, long item, int length) {
        return replica.getBytes(cmd, actor, item, held, 0) == length
                && Arrays.equals(held.byteArray(), 0, length, bytes.byteArray(), 0, length);
    }

    private static long bits(Cmd cmd, long actor, long item, long version) {
        long random = mix(cmd, actor, item, version);
        return switch (cmd.kind()) {
            // A steady walk with an occasional stumble, which is what predicted differences are for.
            case QUANTISED ->
                cmd.min()
                        + Math.floorMod(
                                (mix(cmd, actor, item, 0) >>> 8) + 37 * version + ((random & 3) == 0 ? 5 : 0),
                                cmd.max() - cmd.min());
            // The first tenant of one of the first slots, or none.
            case REFERENCE -> (random & 4) == 0 ? 0 : 1L << 32 | random & 3;
            case FLOAT -> (int) random;
            default ->
                cmd.min() == Long.MIN_VALUE ? random : cmd.min() + Math.floorMod(random, cmd.max() - cmd.min() + 1);
        };
    }

    private StringBuilder text(Cmd cmd, long random) {
        text.setLength(0);
        for (int i = Math.floorMod(random, (int) cmd.max() / 2 + 1); i > 0; i--) {
            text.append(LETTERS.charAt((int) (random >>> 3 * i) & 7));
        }
        return text;
    }

    private int fill(Cmd cmd, long random) {
        int length = Math.floorMod(random, (int) cmd.max() + 1);
        for (int i = 0; i < length; i += Long.BYTES) {
            bytes.putLong(i, random * (i + 1));
        }
        return length;
    }

    private static long firstItem(Cmd collection, long step) {
        return collection.kind() == Kind.ARRAY ? 0 : Math.max(0, step - LONGEST_STAY);
    }

    private static long lastItem(Cmd collection, long step) {
        return collection.kind() == Kind.ARRAY ? collection.max() - 1 : step;
    }

    private static boolean isPresent(Cmd collection, long actor, long item, long step) {
        return collection.kind() == Kind.ARRAY
                ? item < Math.floorMod(mix(collection, actor, NO_ITEM, step / 3), collection.max() + 1)
                : step - item <= Math.floorMod(mix(collection, actor, item, 0), LONGEST_STAY);
    }

    /** The ticks from one of an actor's steps to the next. */
    private static int pace(long actor) {
        return 1 << (Hashing.hash(actor) & 3);
    }

    /** The steps for which a value lasts. */
    private static int period(Cmd cmd, long actor, long item) {
        return cmd.kind() == Kind.QUANTISED || cmd.kind() == Kind.FLOAT
                ? 1
                : 1 + (int) (mix(cmd, actor, item, -1) & 15);
    }

    private static long mix(Cmd cmd, long actor, long item, long version) {
        long golden = 0x9E3779B97F4A7C15L;
        long value = (((actor ^ actor >>> 29) * golden + cmd.id()) * golden + item) * golden + version;
        value = (value ^ value >>> 31) * golden;
        value = (value ^ value >>> 29) * golden;
        return value ^ value >>> 32;
    }

    private static void require(boolean right, Replica replica, long actor, Cmd cmd) {
        if (!right) {
            throw new AssertionError("not what the connection could read at that tick: actor=" + Long.toHexString(actor)
                    + " tick=" + replica.tickOf(actor) + " property=" + cmd.name() + " held="
                    + Contents.of(replica, replica.layoutOf(actor), actor));
        }
    }
}
