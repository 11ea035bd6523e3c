/**
 * Copies the groups that lie beside an image, such as its tables. Chunks are never decoded: between
 * the two versions of Zarr only their metadata and their keys are translated.
 */
@Internal
@NullMarked
package org.ziggurat.format.zarr.copy;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
