/** Writes TIFF: its directories and its tiles or strips, and pyramidal OME-TIFF made of them. */
@Internal
@NullMarked
package org.ziggurat.format.tiff.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
