/** Sources around sources, which choose part of an input or correct what it says of itself. */
@Internal
@NullMarked
package org.ziggurat.operation;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
