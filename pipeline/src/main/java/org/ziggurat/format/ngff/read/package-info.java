/**
 * Reads whatever a Zarr store holds: OME-Zarr images, labels, collections and plates of versions
 * 0.1 to 0.6, and arrays without such metadata.
 */
@Internal
@NullMarked
package org.ziggurat.format.ngff.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
