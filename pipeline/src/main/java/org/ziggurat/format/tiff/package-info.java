/**
 * Reads TIFF and its dialects. {@code TiffFile} lists a file's pages; a dialect (OME, ImageJ,
 * MetaMorph and so on) arranges them in t, c and z as a {@code PageStack}; and {@code TiffSource}
 * reads any such stack. A block is a strip or a tile.
 */
@Internal
@NullMarked
package org.ziggurat.format.tiff;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
