/** Proves an output whole, against its source or its own receipt, by running the engine over it. */
@Internal
@NullMarked
package org.ziggurat.convert.verify;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
