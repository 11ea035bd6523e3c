/**
 * TIFF and the conventions built on it. {@code TiffFile} lists a file's pages; a dialect (OME,
 * ImageJ, MetaMorph and so on) arranges them in t, c and z; and {@code TiffSource} reads any such
 * arrangement, whichever files its pages lie in.
 */
@Internal
@NullMarked
package org.ziggurat.format.tiff;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
