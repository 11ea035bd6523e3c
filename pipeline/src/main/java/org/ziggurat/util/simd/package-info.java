/** What the kernels share: whether the Vector API can be used and pays, and bulk copies. */
@Internal
@NullMarked
package org.ziggurat.util.simd;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
