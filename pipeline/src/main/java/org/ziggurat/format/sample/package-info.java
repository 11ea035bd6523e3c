/** A generated image, so that nobody needs data to try Ziggurat. */
@Internal
@NullMarked
package org.ziggurat.format.sample;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
