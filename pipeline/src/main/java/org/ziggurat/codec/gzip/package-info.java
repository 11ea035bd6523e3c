/**
 * Reads one long gzip stream (RFC 1951 and 1952) from the middle, at places that an earlier pass
 * has recorded. That needs the inflater's state, which neither the JDK nor libdeflate gives out.
 */
@Internal
@NullMarked
package org.ziggurat.codec.gzip;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
