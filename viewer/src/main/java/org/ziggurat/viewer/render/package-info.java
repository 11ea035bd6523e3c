/** Turns tiles into the screen's pixels, on a thread of its own. Nothing here needs JavaFX. */
@Internal
@NullMarked
package org.ziggurat.viewer.render;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
