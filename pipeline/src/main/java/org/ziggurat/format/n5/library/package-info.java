/**
 * The n5 and n5-zarr libraries, loaded as a plug-in: an engine that writes N5 and Zarr v2 as Fiji
 * does, and a reader for N5 codecs that Ziggurat lacks.
 */
@Internal
@NullMarked
package org.ziggurat.format.n5.library;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
