/**
 * Reads a Zarr store in a ZIP file ({@code .ozx} or {@code .zarr.zip}) in place, from a disk or by
 * ranges from a server. The JDK's own readers need a local file, and cannot seek in an entry.
 */
@Internal
@NullMarked
package org.ziggurat.format.zip;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
