/** Resampling on the CPU: a few short row kernels on the Vector API, beside their scalar twins. */
@Internal
@NullMarked
package org.ziggurat.operation.affine.cpu;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
