/** What BigDataViewer's N5 and HDF5 layouts share: setups, and the XML that describes them. */
@Internal
@NullMarked
package org.ziggurat.format.bdv.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
