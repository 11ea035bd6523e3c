/**
 * Keeps an output safe from start to finish: what may be replaced, who may write, what survives a
 * crash, and the receipt that proves the result later.
 */
@Internal
@NullMarked
package org.ziggurat.convert.output;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
