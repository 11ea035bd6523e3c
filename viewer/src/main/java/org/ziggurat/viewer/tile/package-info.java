/**
 * Gets voxels for the screen: picks a level, shrinks it to the screen's resolution, cuts that into
 * tiles that suit the source's blocks, and loads them on background threads into a bounded cache.
 */
@Internal
@NullMarked
package org.ziggurat.viewer.tile;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
