package shop;

/** How customers behave on one kind of day. */
record Traffic(int mostItems, double couponRate, double bulkRate) {}
