package dev.pgo.interop.internal.mibc;

/** What a column of a metadata table holds. */
enum Column {
    U16,
    U32,
    STRING,
    GUID,
    BLOB,
    /** A row of {@link Table#METHOD_DEF}. */
    METHOD_LIST,
    TYPE,
    METHOD,
    SCOPE,
    PARENT;

    /** Returns the coded index that one of the last four is. */
    CodedIndex index() {
        return switch (this) {
            case TYPE -> CodedIndex.TYPE;
            case METHOD -> CodedIndex.METHOD;
            case SCOPE -> CodedIndex.SCOPE;
            case PARENT -> CodedIndex.PARENT;
            default -> throw new IllegalStateException(this + " is no coded index");
        };
    }
}
