/**
 * Zipped OME-Zarr, as RFC-9 of OME-NGFF defines it: the files of OME-Zarr 0.5 as stored entries of
 * one ZIP64 archive, which is written while the pyramid is built and can be resumed.
 */
@Internal
@NullMarked
package org.ziggurat.format.zip.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
