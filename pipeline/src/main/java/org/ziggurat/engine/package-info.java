/**
 * The one pass. It reads a source, builds every level in fixed memory, and hands chunks to a {@link
 * org.ziggurat.format.Sink}. It knows no file format.
 */
@Internal
@NullMarked
package org.ziggurat.engine;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
