/** Fiji's n5 library, loaded as a plug-in. Both the N5 reader and the writers may call it. */
@Internal
@NullMarked
package org.ziggurat.format.n5.plugin;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
