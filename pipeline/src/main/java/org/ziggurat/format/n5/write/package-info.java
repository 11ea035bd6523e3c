/** Writes N5, in the layouts of n5-viewer and of BigDataViewer. */
@Internal
@NullMarked
package org.ziggurat.format.n5.write;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
