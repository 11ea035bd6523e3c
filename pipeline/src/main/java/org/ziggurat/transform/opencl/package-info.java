/** Resampling on an OpenCL device, through LWJGL. No other package names LWJGL. */
@Internal
@NullMarked
package org.ziggurat.transform.opencl;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
