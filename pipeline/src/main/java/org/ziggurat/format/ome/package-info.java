/**
 * Reads and writes the part of OME-XML that conversion needs, reading every schema since 2003.
 * OME's own object model is not used, because it takes longer to load than many conversions take.
 */
@Internal
@NullMarked
package org.ziggurat.format.ome;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
