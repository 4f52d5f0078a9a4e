package io.shadowring.bench.rig;

import io.shadowring.PacketSink;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** For each tick and client in turn: a checksum of what the server sent, and the packets that reached it in return. */
final class Tape implements AutoCloseable {
    /** Each turn is a checksum, the answers, and an empty packet to end them. */
    private final PacketBuffer entries = new PacketBuffer();

    private final UnsafeBuffer word = new UnsafeBuffer(new byte[Long.BYTES]);
    private final PacketSink intoWord = (buffer, offset, length) -> word.putBytes(0, buffer, offset, length);
    private final AnswerReader answers = new AnswerReader();
    private boolean recording = true;

    void recordSent(PacketBuffer sent) {
        if (recording) {
            word.putLong(0, sent.checksum());
            entries.onPacket(word, 0, Long.BYTES);
        }
    }

    void recordAnswers(PacketBuffer arrived) {
        if (recording) {
            arrived.copyTo(entries);
            entries.onPacket(word, 0, 0);
        }
    }

    void stopRecording() {
        recording = false;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Gives a sink the next turn's answers, and returns its checksum. */
    long play(PacketSink sink) {
        if (isEmpty()) {
            throw new IllegalStateException("the tape has run out");
        }
        entries.takeFirst(intoWord);
        answers.sink = sink;
        do {
            entries.takeFirst(answers);
        } while (!answers.ended);
        return word.getLong(0);
    }

    @Override
    public void close() {
        entries.close();
    }

    private static final class AnswerReader implements PacketSink {
        PacketSink sink = (buffer, offset, length) -> {};
        boolean ended;

        @Override
        public void onPacket(DirectBuffer buffer, int offset, int length) {
            ended = length == 0;
            if (!ended) {
                sink.onPacket(buffer, offset, length);
            }
        }
    }
}
