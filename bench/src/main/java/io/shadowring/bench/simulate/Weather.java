package io.shadowring.bench.simulate;

import io.shadowring.PacketSink;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Pipe;

/** One direction of a link, whose usual faults give way now and then to a burst, a blackout or a spell of delay. */
final class Weather {
    final Pipe pipe;

    private final Dice dice;
    private final Faults usual;
    private final int delay;
    private final int spellEvery;
    private final int longestSpell;
    private int spellLeft;
    private boolean calm;

    /** A perfect direction if {@code calm}; otherwise one that suits the match. */
    Weather(Dice dice, Setup setup, boolean calm) {
        // A crowd is repaired in a way of its own only while its link is as good as a short match's.
        int ticks = setup.crowded() ? 20 : setup.ticks();
        this.dice = dice;
        this.calm = calm;
        pipe = new Pipe(dice.bits());
        int slow = dice.oneIn(ticks >= 100 ? 3 : 40) ? dice.of(30, 33, 64, 70) : dice.of(7, 8, 9, 17);
        delay = calm ? 0 : dice.oneIn(ticks >= 30 ? 3 : 10) ? slow : dice.of(0, 0, 1, 1, 2, 3);
        usual = calm
                ? Faults.NONE
                : Faults.NONE
                        .withLoss((setup.crowded() ? dice.of(5, 20) : dice.of(0, 0, 5, 20, 20, 50, 90)) / 100.0)
                        .withDuplication(dice.of(0, 0, 10, 50) / 100.0)
                        .withJitter(dice.of(0, 0, 1, 2, 5));
        spellEvery = dice.of(ticks / 4 + 2, ticks, Dice.NEVER);
        longestSpell = Math.min(ticks, 100);
        pipe.setFaults(usual, delay);
    }

    /** Moves on a tick and hands over the packets that are due. Returns their number. */
    int deliver(PacketSink to) {
        if (!calm && spellLeft > 0 && --spellLeft == 0) {
            pipe.setFaults(usual, delay);
        } else if (!calm && spellLeft == 0 && dice.oneIn(spellEvery)) {
            startSpell();
        }
        return pipe.deliver(to);
    }

    /** From now on packets get through, though as slowly as ever. */
    void clear() {
        calm = true;
        pipe.setFaults(usual.withLoss(0), delay);
    }

    @Override
    public String toString() {
        return "loss=" + usual.loss() + " duplication=" + usual.duplication() + " delay=" + delay + " jitter="
                + usual.jitterTicks();
    }

    private void startSpell() {
        spellLeft = dice.oneIn(2) ? dice.between(1, 4) : dice.between(1, longestSpell);
        Faults spell = switch (dice.below(5)) {
            case 0 -> Faults.NONE;
            case 1 -> usual.withLoss(0.9);
            case 2 -> usual.withDuplication(0.5).withJitter(longestSpell);
            default -> usual.withLoss(1);
        };
        pipe.setFaults(spell, delay);
    }
}
