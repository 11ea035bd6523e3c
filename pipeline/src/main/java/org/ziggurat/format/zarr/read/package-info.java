/**
 * Zarr v2 and v3 as storage: groups, arrays and their codecs. What the arrays mean is left to the
 * formats that are built on Zarr.
 */
@Internal
@NullMarked
package org.ziggurat.format.zarr.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
