/**
 * Makes every choice that the settings leave open: levels, chunks, shards, stages, tasks, read
 * order and memory. It also predicts the costs. {@link org.ziggurat.planner.Planner} is the entry
 * point, and reads no voxels.
 */
@Internal
@NullMarked
package org.ziggurat.planner;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
