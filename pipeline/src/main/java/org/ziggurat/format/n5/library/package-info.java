/**
 * The writer behind {@code --engine n5-zarr}, which writes N5 and Zarr v2 with the n5 library, as
 * Fiji does.
 */
@Internal
@NullMarked
package org.ziggurat.format.n5.library;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
