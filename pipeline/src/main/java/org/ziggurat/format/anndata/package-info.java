/**
 * AnnData's encoding of a table as groups, arrays and attributes, which is the same in HDF5 and in
 * Zarr. The packages of those two formats read and write the resulting tree.
 */
@Internal
@NullMarked
package org.ziggurat.format.anndata;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
