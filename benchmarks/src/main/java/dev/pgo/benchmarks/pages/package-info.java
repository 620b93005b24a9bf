/** How large the HTML pages of 100,000 methods are, and how long a browser takes to open them. */
@NullMarked
package dev.pgo.benchmarks.pages;

import org.jspecify.annotations.NullMarked;
