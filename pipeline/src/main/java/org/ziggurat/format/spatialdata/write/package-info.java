/**
 * Writes images and masks as the elements of a SpatialData store: a new one, or one that exists and
 * of which only the lists of elements change.
 */
@Internal
@NullMarked
package org.ziggurat.format.spatialdata.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
