/**
 * Writes HDF5 in BigDataViewer's layout and in AnnData's, without the HDF5 library, which
 * compresses on one thread and cannot resume. Only the format's oldest structures are used, which
 * every reader knows.
 */
@Internal
@NullMarked
package org.ziggurat.format.hdf5.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
