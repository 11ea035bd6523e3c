/**
 * Images that are fused from tiles. A reader whose file declares a mosaic gives one image, with its
 * tiles in a {@link org.ziggurat.image.Tiling}; {@link org.ziggurat.format.mosaic.Fusion} makes
 * such an image of any tiles. ImageJ's list of tiles is read here too.
 */
@Internal
@NullMarked
package org.ziggurat.format.mosaic;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
