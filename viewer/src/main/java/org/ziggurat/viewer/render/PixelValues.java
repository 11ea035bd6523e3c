package org.ziggurat.viewer.render;

import java.util.Map;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;

/**
 * The stored values behind one pixel of one layer.
 *
 * @param voxel where they were taken, in full-resolution voxels
 * @param level the stored level that they come from
 * @param averaged how many stored voxels each is the mean of
 * @param values by channel
 */
public record PixelValues(
    ImageInfo image, Coords voxel, int level, long averaged, Map<Integer, String> values) {}
