/** Measures how fast each format and codec is written to one disk, and read back from it. */
@NullMarked
package org.ziggurat.bench;

import org.jspecify.annotations.NullMarked;
