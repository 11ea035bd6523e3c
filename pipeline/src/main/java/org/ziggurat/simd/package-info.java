/** Whether the Vector API can be used, and whether it pays. Its kernels all have scalar twins. */
@Internal
@NullMarked
package org.ziggurat.simd;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
