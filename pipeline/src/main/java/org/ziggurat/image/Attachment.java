package org.ziggurat.image;

/**
 * A Zarr group beside the images that holds no voxels, such as {@code tables}. It is copied whole.
 *
 * @param name of its folder
 * @param isSpatialData whether it is in the form that a SpatialData store has at its root
 */
public record Attachment(String name, SourceFile folder, boolean isSpatialData) {}
