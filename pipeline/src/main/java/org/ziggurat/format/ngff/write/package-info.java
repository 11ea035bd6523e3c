/** OME-Zarr 0.4 and 0.5 on top of Zarr: images, labels, collections and plates. */
@Internal
@NullMarked
package org.ziggurat.format.ngff.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
