/**
 * One job from start to end. {@link org.ziggurat.convert.PreparedJob} opens and plans it, and
 * {@link org.ziggurat.convert.JobRunner} claims its output, builds its pyramids, finishes and
 * verifies it.
 */
@Internal
@NullMarked
package org.ziggurat.convert;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
