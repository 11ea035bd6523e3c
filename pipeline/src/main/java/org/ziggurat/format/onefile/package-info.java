/**
 * What the formats that are one file share. Chunks are appended in the order in which they are
 * finished, an index on disk remembers where, and the format's own directory is added at the end.
 * So threads compress in parallel, memory does not grow with the image, and a run can be resumed.
 */
@Internal
@NullMarked
package org.ziggurat.format.onefile;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
