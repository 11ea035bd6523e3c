/**
 * The kinds of JPEG that medical and microscope files use and that the bundled libjpeg does not
 * decode: lossless and 12-bit JPEG (ITU-T T.81), and JPEG-LS (ITU-T T.87). They share one syntax of
 * markers. Every component has a sample at every pixel, as is usual in these kinds.
 */
@Internal
@NullMarked
package org.ziggurat.codec.jpeg;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
