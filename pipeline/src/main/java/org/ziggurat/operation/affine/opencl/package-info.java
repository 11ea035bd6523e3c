/** Resampling on an OpenCL device, through LWJGL. No other package names LWJGL. */
@Internal
@NullMarked
package org.ziggurat.operation.affine.opencl;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
