/**
 * Resampling on the CPU. {@code RowMath} defines the arithmetic one value at a time, and the other
 * kernels give the same bits faster.
 */
@Internal
@NullMarked
package org.ziggurat.operation.affine.cpu;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
