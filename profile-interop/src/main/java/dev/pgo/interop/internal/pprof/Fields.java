package dev.pgo.interop.internal.pprof;

/** The field numbers of pprof's {@code profile.proto}. */
final class Fields {
    // The fields of Profile.
    static final int SAMPLE_TYPE = 1;
    static final int SAMPLE = 2;
    static final int MAPPING = 3;
    static final int LOCATION = 4;
    static final int FUNCTION = 5;
    static final int STRING_TABLE = 6;
    static final int TIME_NANOS = 9;
    static final int DURATION_NANOS = 10;
    static final int PERIOD_TYPE = 11;
    static final int PERIOD = 12;
    static final int COMMENT = 13;
    static final int DEFAULT_SAMPLE_TYPE = 14;
    static final int DOC_URL = 15;

    // The fields of its parts. Mapping, Location and Function all start with an id.
    static final int ID = 1;
    static final int VALUE_TYPE_NAME = 1;
    static final int VALUE_TYPE_UNIT = 2;
    static final int SAMPLE_LOCATION = 1;
    static final int SAMPLE_VALUE = 2;
    static final int SAMPLE_LABEL = 3;
    static final int LABEL_KEY = 1;
    static final int LABEL_TEXT = 2;
    static final int MAPPING_HAS_FUNCTIONS = 7;
    static final int LOCATION_MAPPING = 2;
    static final int LOCATION_ADDRESS = 3;
    static final int LOCATION_LINE = 4;
    static final int LINE_FUNCTION = 1;
    static final int LINE_NUMBER = 2;
    static final int FUNCTION_NAME = 2;
    static final int FUNCTION_SYSTEM_NAME = 3;
    static final int FUNCTION_FILE = 4;
    static final int FUNCTION_START_LINE = 5;

    private Fields() {}
}
