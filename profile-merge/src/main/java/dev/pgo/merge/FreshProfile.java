package dev.pgo.merge;

/** A sum or a blend, with the days that a hold judges it by. */
record FreshProfile(MergeResult result, RecentDays recent) {}
