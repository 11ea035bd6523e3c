/** Sources around sources, which choose part of an input or correct what it says of itself. */
@Internal
@NullMarked
package org.ziggurat.edit;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.annotation.Internal;
