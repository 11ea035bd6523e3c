/** Zarr v2 and v3: chunks, shards, and the metadata of arrays and groups. */
@Internal
@NullMarked
package org.ziggurat.format.zarr.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
