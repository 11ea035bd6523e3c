/**
 * Affine transforms, as a {@link org.ziggurat.image.Source} around a source. An output box is cut
 * into tiles; each tile's footprint is gathered from a cache of the source, and handed to a kernel.
 */
@Internal
@NullMarked
package org.ziggurat.operation.affine;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
