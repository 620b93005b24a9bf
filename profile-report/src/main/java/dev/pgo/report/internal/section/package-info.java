/** What each report says, section by section. Text, Markdown and HTML lay the same sections out. */
@NullMarked
package dev.pgo.report.internal.section;

import org.jspecify.annotations.NullMarked;
