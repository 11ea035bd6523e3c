/**
 * Measures the labelled objects in one chunk. Every result can be merged with those of other
 * chunks, and gives the same bits in any order and however the image is cut.
 */
@Internal
@NullMarked
package org.ziggurat.kernel.measure;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
