/**
 * Calls Fiji's n5 library, which is loaded as a plug-in. The N5 reader uses it for codecs that
 * Ziggurat lacks, and {@code --engine n5-zarr} for writing.
 */
@Internal
@NullMarked
package org.ziggurat.format.n5.plugin;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
