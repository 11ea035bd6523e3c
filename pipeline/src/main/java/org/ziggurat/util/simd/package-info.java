/** What the kernels share: the switch to the Vector API, early compilation and memory access. */
@Internal
@NullMarked
package org.ziggurat.util.simd;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
