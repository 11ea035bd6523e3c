/** Compression of chunks, from off-heap memory to off-heap memory, with no allocation. */
@Internal
@NullMarked
package org.ziggurat.codec.encode;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
