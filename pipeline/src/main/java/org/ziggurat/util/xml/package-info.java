/** Reads and writes XML. */
@Internal
@NullMarked
package org.ziggurat.util.xml;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
