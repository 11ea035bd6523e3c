/** The lists of the formats that Ziggurat reads and writes. A new format takes one line here. */
@Internal
@NullMarked
package org.ziggurat.format.registry;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
