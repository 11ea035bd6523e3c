/** Opens a job's input, applies its operations, and watches it for changes. */
@Internal
@NullMarked
package org.ziggurat.convert.input;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
