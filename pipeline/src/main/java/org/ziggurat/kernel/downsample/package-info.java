/** The kernels that make one level from the one before, exactly as {@code Downsample} defines. */
@Internal
@NullMarked
package org.ziggurat.kernel.downsample;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
