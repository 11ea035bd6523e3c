package org.ziggurat.plan;

/**
 * What a conversion is predicted to take.
 *
 * @param threads how many will work; fewer than were asked for when memory is short
 * @param budgetBytes the memory that may be used
 * @param memoryBytes the most of that which will be
 * @param scratchBytes the most disk space that temporary files will take
 * @param sourceBytes the stored size of the source's full resolution
 * @param sourceBytesToRead more than {@code sourceBytes} when memory forces some re-reading
 * @param outputBytes the output's size before compression
 * @param files the most files of voxels that will be written
 */
public record Costs(
    int threads,
    long budgetBytes,
    long memoryBytes,
    long scratchBytes,
    long sourceBytes,
    long sourceBytesToRead,
    long outputBytes,
    long tasks,
    long files) {}
