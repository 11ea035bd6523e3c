/**
 * A decoder of JPEG XR (ITU-T T.832), for the grey and RGB pictures that CZI and TIFF files hold.
 *
 * <p>A picture is coded in macroblocks of 16 by 16 pixels, each as three bands: one DC value, 15
 * lowpass coefficients, and 15 highpass coefficients for each of its 4 by 4 blocks. Samples come
 * from two stages of the same transform, the first of which gives each block's DC value. All
 * arithmetic is in integers, so every decoder gives the same bits, even for a lossy picture.
 *
 * <p>Lines are pulled from the top down, so only two rows of macroblocks are held. A row of blocks
 * is 16 arrays, one for each place in a block, which makes each step of the transform a simple loop
 * that the compiler vectorises.
 */
@Internal
@NullMarked
package org.ziggurat.codec.jpegxr;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
