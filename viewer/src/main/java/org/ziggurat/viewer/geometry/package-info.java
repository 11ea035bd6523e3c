/** Which slice of an image is looked at, and where its voxels fall on the screen. */
@NullMarked
package org.ziggurat.viewer.geometry;

import org.jspecify.annotations.NullMarked;
