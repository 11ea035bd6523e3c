/**
 * Runs a plan: reads a source once, builds every level of its pyramid in fixed memory, and hands
 * the chunks to a {@link org.ziggurat.format.Sink}. {@link org.ziggurat.engine.PyramidBuilder} is
 * the entry point. The engine knows no file format.
 */
@Internal
@NullMarked
package org.ziggurat.engine;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
