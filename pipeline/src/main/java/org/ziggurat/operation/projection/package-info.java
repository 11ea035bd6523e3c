/**
 * Flattens z to its maximum, mean or sum. A reader takes one column of the stack at a time through
 * all its planes, so its memory does not depend on the depth.
 */
@Internal
@NullMarked
package org.ziggurat.operation.projection;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
