/**
 * Standard LZ4 and zstd streams from the byte planes of images, written with no general search.
 *
 * <p>What repeats in such a plane nearly always repeats the byte to its left or the row above, and
 * those two can be compared a vector at a time.
 */
@Internal
@NullMarked
package org.ziggurat.codec.quick;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
