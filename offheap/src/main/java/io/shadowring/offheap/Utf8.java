package io.shadowring.offheap;

/** UTF-8 to and from blocks without garbage, which the JDK's coders cannot do for a {@link CharSequence}. */
public final class Utf8 {
    private static final int[] LOWEST_BY_LENGTH = {0, 0, 0x80, 0x800, 0x10000};

    private Utf8() {}

    /** The encoded length of a text, or -1 if it has an unpaired surrogate. */
    public static long length(CharSequence text) {
        long length = 0;
        for (int i = 0; i < text.length(); ) {
            int codePoint = Character.codePointAt(text, i);
            if (isSurrogate(codePoint)) {
                return -1;
            }
            length += width(codePoint);
            i += Character.charCount(codePoint);
        }
        return length;
    }

    /** Encodes a text whose {@link #length} is {@code length}, and never writes more than that. */
    public static void encode(CharSequence text, long address, int length) {
        if (length == text.length()) {
            for (int i = 0; i < length; i++) {
                Memory.putByte(address + i, (byte) text.charAt(i));
            }
            return;
        }
        long at = address;
        for (int i = 0; i < text.length(); ) {
            int codePoint = Character.codePointAt(text, i);
            int width = width(codePoint);
            if (at + width > address + length) {
                return;
            }
            int lead = width == 1 ? 0 : 0xFF00 >> width;
            Memory.putByte(at++, (byte) (lead | codePoint >> 6 * (width - 1)));
            for (int shift = 6 * (width - 2); shift >= 0; shift -= 6) {
                Memory.putByte(at++, (byte) (0x80 | (codePoint >> shift & 0x3F)));
            }
            i += Character.charCount(codePoint);
        }
    }

    public static boolean isValid(long address, int length) {
        for (int i = 0; i < length; ) {
            if (i + 8 <= length && (Memory.getLong(address + i) & 0x8080808080808080L) == 0) {
                i += 8;
                continue;
            }
            int codePoint = codePointAt(address + i, length - i);
            if (codePoint < 0) {
                return false;
            }
            i += width(codePoint);
        }
        return true;
    }

    /** Appends valid UTF-8 to a builder. */
    public static void decode(long address, int length, StringBuilder out) {
        for (int i = 0; i < length; ) {
            int codePoint = codePointAt(address + i, length - i);
            if (Character.isBmpCodePoint(codePoint)) {
                out.append((char) codePoint);
            } else {
                out.append(Character.highSurrogate(codePoint)).append(Character.lowSurrogate(codePoint));
            }
            i += width(codePoint);
        }
    }

    /** The code point at an address, or -1 if it is not in its one valid form. */
    private static int codePointAt(long address, int available) {
        int lead = Memory.getByte(address);
        if (lead >= 0) {
            return lead;
        }
        int width = Integer.numberOfLeadingZeros(~lead << 24);
        if (width < 2 || width > 4 || width > available) {
            return -1;
        }
        int codePoint = lead & (0x7F >> width);
        for (int i = 1; i < width; i++) {
            int next = Memory.getByte(address + i);
            if ((next & 0xC0) != 0x80) {
                return -1;
            }
            codePoint = codePoint << 6 | (next & 0x3F);
        }
        boolean valid = codePoint >= LOWEST_BY_LENGTH[width] && codePoint <= Character.MAX_CODE_POINT;
        return valid && !isSurrogate(codePoint) ? codePoint : -1;
    }

    private static boolean isSurrogate(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }

    private static int width(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }
}
