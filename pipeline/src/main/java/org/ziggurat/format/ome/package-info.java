/**
 * The part of OME-XML that conversion needs, from every schema since 2003. It is read with the
 * JDK's streaming parser, since the full object model takes longer to start than many conversions.
 */
@Internal
@NullMarked
package org.ziggurat.format.ome;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
