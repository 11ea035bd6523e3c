/**
 * What becomes of tiles, whichever format they come from. {@link
 * org.ziggurat.operation.mosaic.ArrangeTiles} decides which images there are, and reads no voxels.
 * Once the user has chosen among those, {@link org.ziggurat.operation.mosaic.CorrectLight} evens
 * out their light, and {@link org.ziggurat.operation.mosaic.FuseTiles} stitches and blends them.
 */
@Internal
@NullMarked
package org.ziggurat.operation.mosaic;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
