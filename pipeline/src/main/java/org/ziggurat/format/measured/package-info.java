/** Tables of measured objects, as a part of a Zarr output and as CSV. */
@Internal
@NullMarked
package org.ziggurat.format.measured;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
