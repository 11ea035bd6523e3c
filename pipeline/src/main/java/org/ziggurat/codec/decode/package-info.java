/**
 * Decoders for the codecs that inputs use. They work between off-heap buffers, load their native
 * libraries on first use, and throw on damaged data.
 */
@Internal
@NullMarked
package org.ziggurat.codec.decode;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
