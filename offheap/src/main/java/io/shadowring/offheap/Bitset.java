package io.shadowring.offheap;

import java.lang.invoke.VarHandle;

/**
 * A fixed-size set of indices that one thread writes, with a summary level (a bit for each word that is not zero) so
 * that walking it costs what it holds. It takes no memory until the first index is set.
 *
 * <p>Another thread may pass it as the source of {@link #or}, {@link #orRange} or {@link #copyFrom} while it changes. It then gets
 * some mix of old and new words, and has to validate by its own means.
 */
public final class Bitset {
    private final Pool pool;
    private final boolean shared;
    private final int words;
    private final int summaryWords;
    private long address;
    private int usedWords;

    public Bitset(Pool pool, int capacity) {
        this(pool, capacity, true);
    }

    private Bitset(Pool pool, int capacity, boolean shared) {
        this.pool = pool;
        this.shared = shared;
        this.words = (capacity + 63) >>> 6;
        this.summaryWords = (words + 63) >>> 6;
    }

    /** A set that no other thread reads, so that {@link #release} can return its memory to the operating system. */
    public static Bitset unshared(Pool pool, int capacity) {
        return new Bitset(pool, capacity, false);
    }

    public boolean isEmpty() {
        return usedWords == 0;
    }

    /** The words that are not zero. */
    public int usedWords() {
        return usedWords;
    }

    /** Reads the summary, for a {@link Prefetch}. */
    public long touch() {
        long touched = 0;
        for (int s = 0; address != 0 && s < Math.min(summaryWords, Long.SIZE); s += Pool.LINE / Long.BYTES) {
            touched += Memory.getLong(address + 8L * s);
        }
        return touched;
    }

    /** Reads the word of an index, even if the set is empty now, for a {@link Prefetch}. */
    public long touch(int index) {
        return address == 0 ? 0 : Memory.getLong(wordAt(address, index >>> 6));
    }

    public int count() {
        int count = 0;
        for (int word = nextWord(0); word >= 0; word = nextWord(word + 1)) {
            count += Long.bitCount(word(word));
        }
        return count;
    }

    public boolean get(int index) {
        return (word(index >>> 6) >>> index & 1) != 0;
    }

    /** As {@link #get}, for a large set with few indices, of which it reads little more than the summary. */
    public boolean getSparse(int index) {
        return usedWords != 0
                && (Memory.getLong(address + 8L * (index >>> 12)) >>> (index >>> 6) & 1) != 0
                && get(index);
    }

    public void set(int index) {
        orWord(index >>> 6, 1L << index);
    }

    public void set(int index, boolean value) {
        if (value) {
            set(index);
        } else {
            clear(index);
        }
    }

    public void clear(int index) {
        clearInWord(index >>> 6, 1L << index);
    }

    /** Removes the indices that are in another set. */
    public void andNot(Bitset other) {
        for (int word = other.isEmpty() ? -1 : nextWord(0); word >= 0; word = nextWord(word + 1)) {
            clearInWord(word, other.word(word));
        }
    }

    /** The 64 indices from {@code 64 * word}. */
    public long word(int word) {
        return usedWords == 0 ? 0 : Memory.getLong(wordAt(address, word));
    }

    public void orWord(int word, long bits) {
        if (bits == 0) {
            return;
        }
        long at = wordAt(allocated(), word);
        long old = Memory.getLong(at);
        Memory.putLong(at, old | bits);
        if (old == 0) {
            long summary = address + 8L * (word >>> 6);
            Memory.putLong(summary, Memory.getLong(summary) | 1L << word);
            usedWords++;
        }
    }

    /** The first word at or after {@code from} that is not zero, or -1. */
    public int nextWord(int from) {
        return usedWords == 0 ? -1 : nextWord(address, from, summaryWords - 1);
    }

    private static int nextWord(long base, int from, int lastSummary) {
        long ahead = -1L << from;
        for (int s = from >>> 6; s <= lastSummary; s++, ahead = -1L) {
            long summary = Memory.getLong(base + 8L * s) & ahead;
            if (summary != 0) {
                return s << 6 | Long.numberOfTrailingZeros(summary);
            }
        }
        return -1;
    }

    /** The first index at or after {@code from}, or -1. */
    public int next(int from) {
        if (from >>> 6 >= words) {
            return -1;
        }
        long bits = word(from >>> 6) & -1L << from;
        if (bits != 0) {
            return (from & -64) | Long.numberOfTrailingZeros(bits);
        }
        int word = nextWord((from >>> 6) + 1);
        return word < 0 ? -1 : word << 6 | Long.numberOfTrailingZeros(word(word));
    }

    public void or(Bitset source) {
        orBoth(source, source);
    }

    /** Adds the indices that are in both sets, visiting only the words that both summaries name. */
    public void orBoth(Bitset a, Bitset b) {
        long left = a.address;
        long right = b.address;
        if (left == 0 || right == 0 || a.usedWords == 0 || b.usedWords == 0) {
            return;
        }
        long to = allocated();
        for (int s = 0; s < summaryWords; s++) {
            long both = Memory.getLong(left + 8L * s)
                    & Memory.getLong(right + 8L * s)
                    & (s + 1 < summaryWords ? -1L : -1L >>> -words);
            long first = wordAt(0, s << 6);
            long summary = 0;
            // No branch on whether a word is zero: half of them are, at random.
            for (; both != 0; both &= both - 1) {
                long at = first + 8L * Long.numberOfTrailingZeros(both);
                long bits = Memory.getLong(left + at) & Memory.getLong(right + at);
                Memory.putLong(to + at, Memory.getLong(to + at) | bits);
                summary |= both & -both & (bits | -bits) >> 63;
            }
            if (summary != 0) {
                long old = Memory.getLong(to + 8L * s);
                Memory.putLong(to + 8L * s, old | summary);
                usedWords += Long.bitCount(summary & ~old);
            }
        }
    }

    /** Replaces a list's contents with the indices, ascending. */
    public void listInto(LongList list) {
        listWithBoth(this, this, list);
    }

    /** As {@link #listInto}, for this set together with the indices that are in both of two others. */
    public void listWithBoth(Bitset a, Bitset b, LongList list) {
        list.clear();
        boolean both = a.usedWords != 0 && b.usedWords != 0;
        if (!both && usedWords == 0) {
            return;
        }
        long own = allocated();
        long left = both ? a.address : own;
        long right = both ? b.address : own;
        for (int s = 0; s < summaryWords; s++) {
            long at = 8L * s;
            long summary = Memory.getLong(own + at) | (Memory.getLong(left + at) & Memory.getLong(right + at));
            if (summary != 0) {
                listWords(summary, s << 6, own, left, right, list);
            }
        }
    }

    /** Lists up to 64 words. Whether one is empty, and whether it has a second bit, are a toss-up, so neither is a branch. */
    private void listWords(long summary, int firstWord, long own, long left, long right, LongList list) {
        // The words that are not empty are first gathered beyond all the room that their indices can take.
        int most = Long.SIZE * Math.min(Long.SIZE, words - firstWord) + 2;
        long start = list.reserve(most + 2 * Long.SIZE);
        long gathered = start + 8L * most;
        long end = gathered;
        long first = wordAt(0, firstWord);
        for (long rest = summary; rest != 0; rest &= rest - 1) {
            long word = Long.numberOfTrailingZeros(rest);
            long at = first + 8 * word;
            long bits = Memory.getLong(own + at) | (Memory.getLong(left + at) & Memory.getLong(right + at));
            Memory.putLong(end, bits);
            Memory.putLong(end + 8, word);
            end += (bits | -bits) >>> 63 << 4;
        }
        long to = start;
        for (long from = gathered; from != end; from += 16) {
            long bits = Memory.getLong(from);
            long base = (firstWord + Memory.getLong(from + 8)) << 6;
            Memory.putLong(to, base + Long.numberOfTrailingZeros(bits));
            bits &= bits - 1;
            Memory.putLong(to + 8, base + Long.numberOfTrailingZeros(bits));
            to += 8 + ((bits | -bits) >>> 63 << 3);
            for (bits &= bits - 1; bits != 0; bits &= bits - 1, to += 8) {
                Memory.putLong(to, base + Long.numberOfTrailingZeros(bits));
            }
        }
        list.truncate(list.size() + (int) ((to - start) >>> 3));
    }

    /** Adds the indices to an ascending list, which stays ascending and gets no repeats. */
    public void mergeInto(LongList list) {
        if (usedWords == 0) {
            return;
        }
        // The list's own values move up out of the way, and come back down in their turn.
        int room = count();
        int end = room + list.size();
        list.reserve(room);
        Memory.move(list.at(0), list.at(room), 8L * list.size());
        int from = room;
        int to = 0;
        for (int index = next(0); index >= 0; index = next(index + 1)) {
            while (from < end && list.get(from) < index) {
                list.set(to++, list.get(from++));
            }
            from += from < end && list.get(from) == index ? 1 : 0;
            list.set(to++, index);
        }
        Memory.move(list.at(from), list.at(to), 8L * (end - from));
        list.truncate(to + end - from);
    }

    /** Adds the indices of {@code source} from {@code first} to {@code last}, both included. */
    public void orRange(Bitset source, int first, int last) {
        long base = source.address;
        for (int word = base == 0 ? -1 : nextWord(base, first >>> 6, last >>> 12);
                word >= 0 && word <= last >>> 6;
                word = nextWord(base, word + 1, last >>> 12)) {
            long from = word == first >>> 6 ? -1L << first : -1L;
            long to = word == last >>> 6 ? -1L >>> ~last : -1L;
            orWord(word, Memory.getLong(wordAt(base, word)) & from & to);
        }
    }

    public void copyFrom(Bitset source) {
        clear();
        or(source);
    }

    public void clear() {
        for (int s = 0; s < summaryWords && usedWords != 0; s++) {
            for (long summary = Memory.getLong(address + 8L * s); summary != 0; summary &= summary - 1) {
                Memory.putLong(wordAt(address, s << 6 | Long.numberOfTrailingZeros(summary)), 0);
                usedWords--;
            }
            Memory.putLong(address + 8L * s, 0);
        }
    }

    /** Empties the set and gives its memory back to the pool. */
    public void release() {
        if (shared) {
            pool.free(address, bytes());
        } else if (address != 0) {
            pool.freePrivate(address, bytes());
        }
        address = 0;
        usedWords = 0;
    }

    private void clearInWord(int word, long bits) {
        long old = word(word);
        long now = old & ~bits;
        if (now != old) {
            Memory.putLong(wordAt(address, word), now);
            if (now == 0) {
                long summary = address + 8L * (word >>> 6);
                Memory.putLong(summary, Memory.getLong(summary) & ~(1L << word));
                usedWords--;
            }
        }
    }

    private long allocated() {
        if (address == 0) {
            long zeroed = shared ? pool.allocate(bytes()) : pool.allocatePrivate(bytes());
            Memory.zero(zeroed, bytes());
            // A reader on another thread must not find the block before it is zeroed.
            VarHandle.releaseFence();
            address = zeroed;
        }
        return address;
    }

    private long wordAt(long base, int word) {
        return base + 8L * (summaryWords + word);
    }

    private long bytes() {
        return 8L * (summaryWords + words);
    }
}
