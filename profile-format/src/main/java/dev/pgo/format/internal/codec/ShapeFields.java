package dev.pgo.format.internal.codec;

/** Field numbers and flags of the {@code Shapes} message. */
final class ShapeFields {
    static final int STRINGS = 1;
    static final int NAME_SHARED = 2;
    static final int NAME_REST = 3;
    static final int NAMES = 4;
    static final int SCHEMA = 5;
    static final int SOURCE = 6;
    static final int TRAITS = 7;
    static final int BLOCK_COUNT = 8;
    static final int EDGE_COUNT = 9;
    static final int CALL_COUNT = 10;
    static final int SITE_COUNT = 11;
    static final int BLOCK_OFFSET = 12;
    static final int BLOCK_LAST_OFFSET = 13;
    static final int BLOCK_LINE = 14;
    static final int BLOCK_LAST_LINE = 15;
    static final int BLOCK_TRAITS = 16;
    static final int BLOCK_FINGERPRINT = 17;
    static final int BLOCK_CONSTANTS = 18;
    static final int EDGE_FROM = 19;
    static final int EDGE_TO = 20;
    static final int CALL_BLOCK = 21;
    static final int CALL_TARGET = 22;
    static final int SITE_TRAITS = 23;
    static final int SITE_KEY = 24;
    static final int SITE_OFFSET = 25;
    static final int SITE_BLOCK = 26;
    static final int SITE_LINE = 27;
    static final int SITE_TARGET = 28;

    // A writer leaves these out where they hold nothing but zeros.
    static final int SIZE = 29;
    static final int BLOCK_INSTRUCTIONS = 30;
    static final int BLOCK_VARIABLES = 31;
    static final int CALL_LINE = 32;
    static final int PLACE_DEPTH = 33;
    static final int PLACE_LINE = 34;
    static final int PLACE_DISCRIMINATOR = 35;
    static final int PLACE_CALLEE = 36;

    static final int FIRST_COLUMN = NAME_SHARED;
    static final int LAST_COLUMN = PLACE_CALLEE;

    static final int CODE = 37;

    static final int HAS_ENTRIES = 1;
    static final int BLOCKS_COUNTED = 2;
    static final int PLAIN_BLOCKS = 4;
    static final int HAS_CODE = 8;
    static final int PLACES = 16;

    private ShapeFields() {}
}
