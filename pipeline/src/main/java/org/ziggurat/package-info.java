/**
 * Where a program starts: open an image, plan its conversion, run it.
 *
 * <p>This package and the others not marked {@code @Internal} are the public API.
 */
@NullMarked
package org.ziggurat;

import org.jspecify.annotations.NullMarked;
