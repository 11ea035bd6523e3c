/**
 * Claims an output, stages it and puts it in its place. The guards here decide what may be deleted
 * or replaced, on a disk and in a bucket alike.
 */
@Internal
@NullMarked
package org.ziggurat.convert.output;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
