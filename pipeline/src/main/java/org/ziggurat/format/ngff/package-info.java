/** What the reader and the writer of OME-Zarr must agree on. */
@Internal
@NullMarked
package org.ziggurat.format.ngff;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
