/** The images and labels of a SpatialData store. Its points, shapes and tables are not read. */
@Internal
@NullMarked
package org.ziggurat.format.spatialdata.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
