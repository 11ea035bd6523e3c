/** Tools &gt; Benchmark: a window that measures each format and codec on a disk. */
@NullMarked
package org.ziggurat.app.window.bench;

import org.jspecify.annotations.NullMarked;
