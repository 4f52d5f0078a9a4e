package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import java.util.List;

/** Random values, leaning to those that go wrong: defaults, the ends of ranges, small steps and returns. */
final class Values {
    /** Positions and viewpoints are this near to the origin. */
    static final int MAP_RADIUS = 12;

    private static final List<String> LETTERS = List.of("a", "b", "z", "\0", "é", "€", "😀");
    private static final List<Double> ODD_NUMBERS =
            List.of(0.0, -0.0, 1.5, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    private final Dice dice;
    private final Model model;

    Values(Dice dice, Model model) {
        this.dice = dice;
        this.model = model;
    }

    /** A value for a leaf of an actor or of one of its items. */
    Value next(Actor actor, Cmd cmd, long item) {
        if (cmd.kind() == Kind.FLOAT && actor.layout.position().contains(cmd)) {
            return new Value.Bits(Float.floatToRawIntBits(coordinate()));
        }
        return next(cmd, actor.live.get(cmd, item));
    }

    /** A value for a leaf that is no collection. */
    Value next(Cmd cmd, Value old) {
        if (dice.oneIn(6)) {
            return Value.defaultOf(cmd);
        }
        return old instanceof Value.Bits scalar ? new Value.Bits(bits(cmd, scalar.bits())) : bytes(cmd);
    }

    float coordinate() {
        return dice.oneIn(20) ? Float.NaN : dice.between(-4 * MAP_RADIUS, 4 * MAP_RADIUS) / 4f;
    }

    /** A whole number moved by a step, or left alone at the end of its range. */
    static long moved(Cmd cmd, long bits, long step) {
        long next = bits + step;
        return next < cmd.min() || next > cmd.max() || (next < bits) != (step < 0) ? bits : next;
    }

    private long bits(Cmd cmd, long old) {
        return switch (cmd.kind()) {
            case REFERENCE -> model.alive.isEmpty() ? NO_ACTOR : dice.pick(model.alive).handle;
            case FLOAT ->
                dice.oneIn(2) ? Float.floatToRawIntBits(dice.pick(ODD_NUMBERS).floatValue()) : (int) dice.bits();
            case DOUBLE -> dice.oneIn(2) ? Double.doubleToRawLongBits(dice.pick(ODD_NUMBERS)) : dice.bits();
            default ->
                switch (dice.below(5)) {
                    case 0 -> dice.ofLongs(cmd.min(), cmd.max());
                    case 1 -> dice.betweenLongs(cmd.min(), cmd.max());
                    case 2 -> moved(cmd, old, dice.bits() >> dice.below(Long.SIZE));
                    default -> moved(cmd, old, dice.of(-1, 1));
                };
        };
    }

    private Value bytes(Cmd cmd) {
        int most = (int) cmd.max();
        int length = dice.of(most, dice.between(0, most), Math.min(most, 1));
        if (cmd.kind() == Kind.BYTES) {
            byte[] bytes = new byte[length];
            long pattern = dice.oneIn(4) ? 0 : dice.bits();
            for (int i = 0; i < length; i++) {
                bytes[i] = (byte) (pattern * (i + 1) >>> 56);
            }
            return Value.Bytes.of(bytes);
        }
        String letter = dice.pick(LETTERS);
        int width = letter.getBytes(UTF_8).length;
        return Value.Bytes.of((letter.repeat(length / width) + "x".repeat(length % width)).getBytes(UTF_8));
    }
}
