/**
 * Reads folders with a file for each plane or stack. {@code SliceFiles} picks the files, a {@code
 * NamePattern} gives each one's position, and {@code SliceJoiner} joins them. Without {@code
 * --pattern}, {@code PatternGuesser} makes one that is applied in the same way, so the pattern that
 * is shown always reproduces the result.
 */
@Internal
@NullMarked
package org.ziggurat.format.slices;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
