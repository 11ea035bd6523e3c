/** Measures how fast each format and codec is written to one disk, and read back from it. */
@Internal
@NullMarked
package org.ziggurat.bench;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
