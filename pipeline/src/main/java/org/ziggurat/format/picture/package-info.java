/**
 * Reads PNG and JPEG files. They can only be decoded whole, and are decoded off the heap, since
 * they may be far larger than it.
 */
@Internal
@NullMarked
package org.ziggurat.format.picture;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
