/**
 * Reads Nikon's ND2: the chunks that NIS-Elements has written since version 3, and the JPEG 2000
 * boxes of version 2. Either holds a run of frames, which the loops of its experiment arrange.
 */
@Internal
@NullMarked
package org.ziggurat.format.nd2;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
