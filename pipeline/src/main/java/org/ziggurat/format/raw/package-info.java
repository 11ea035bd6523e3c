/** Files of bare voxels, whose shape and type the user states. */
@Internal
@NullMarked
package org.ziggurat.format.raw;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
