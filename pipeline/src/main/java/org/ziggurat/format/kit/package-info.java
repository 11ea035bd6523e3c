/** What the readers share: gathering a dataset, units, limits, and the slices of a folder. */
@Internal
@NullMarked
package org.ziggurat.format.kit;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
