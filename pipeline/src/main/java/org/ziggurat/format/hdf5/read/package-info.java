/**
 * Reads HDF5: plain datasets, Imaris and H5AD. jHDF parses groups, types and attributes, through
 * {@code BoundedStorage}. Chunks are looked up here, one at a time, and are decoded on the reader's
 * own thread, so a dataset of millions of chunks takes no more heap than one of ten.
 */
@Internal
@NullMarked
package org.ziggurat.format.hdf5.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
