/** Estimates how large an output will be, before anything is written. */
@Internal
@NullMarked
package org.ziggurat.convert.size;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
