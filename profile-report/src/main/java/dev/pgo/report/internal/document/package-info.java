/** A report as headings, sentences and tables, before it is laid out as text or Markdown. It holds users' text unescaped. */
@NullMarked
package dev.pgo.report.internal.document;

import org.jspecify.annotations.NullMarked;
