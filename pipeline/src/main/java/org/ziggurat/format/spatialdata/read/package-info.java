/** The images and labels of a SpatialData store. Its tables, shapes and points are attachments. */
@Internal
@NullMarked
package org.ziggurat.format.spatialdata.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
