/** The sentences that the command prints beside a report, on standard error. */
@NullMarked
package dev.pgo.report.internal.notice;

import org.jspecify.annotations.NullMarked;
