/**
 * What Zarr, N5 and HDF5 have in common: arrays of any rank, cut into chunks that are encoded one
 * by one. A format supplies a {@link org.ziggurat.format.chunked.ChunkedArray}, and {@link
 * org.ziggurat.format.chunked.ArraySource} makes an image of it.
 */
@Internal
@NullMarked
package org.ziggurat.format.chunked;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
