/** Whether the Vector API may be used. Every kernel that uses it has a scalar twin. */
@Internal
@NullMarked
package org.ziggurat.simd;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
