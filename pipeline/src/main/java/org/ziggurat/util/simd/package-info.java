/**
 * What the kernels share: when to use the Vector API, early compilation, and access to memory
 * segments.
 */
@Internal
@NullMarked
package org.ziggurat.util.simd;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
