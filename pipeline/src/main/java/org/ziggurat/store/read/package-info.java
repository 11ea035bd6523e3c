/**
 * Where the files of a Zarr or N5 store come from. The readers know only keys and byte ranges, so
 * another kind of storage is one more {@link org.ziggurat.store.read.ReadStore}.
 */
@Internal
@NullMarked
package org.ziggurat.store.read;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
