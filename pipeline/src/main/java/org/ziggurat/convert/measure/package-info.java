/**
 * Measures objects as a conversion passes over them. Masks go first, and leave each chunk's objects
 * as runs of voxels in the scratch store. Each chunk of the image is then summed over those runs.
 * The partial results belong to their tasks, so they are resumed and shared as the tasks are.
 */
@Internal
@NullMarked
package org.ziggurat.convert.measure;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
