package org.ziggurat.format.dicom;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What gives parallel slices their order along z: the best that they all state. */
enum SliceOrder {
  /** Their positions in the patient, rising along their normal. */
  POSITION,
  /** A distance from some point, in a direction that is not stated. */
  LOCATION,
  /** A slice's own number within its file. */
  INDEX,
  INSTANCE_NUMBER,
  FRAME,
  /** They all show one place, as the frames of a film do. */
  NONE;

  private record Ranked(double depth, StackSlice slice) {}

  static SliceOrder of(List<StackSlice> slices) {
    StackSlice first = slices.getFirst();
    if (first.isPlaced()) {
      return POSITION;
    }
    if (first.isMosaic() || slices.size() == 1) {
      return NONE;
    }
    if (LOCATION.isStatedBy(slices)
        && slices.stream().anyMatch(slice -> LOCATION.depth(slice) != LOCATION.depth(first))) {
      return LOCATION;
    }
    if (!first.isOneOfMany()) {
      return INSTANCE_NUMBER.isStatedBy(slices) ? INSTANCE_NUMBER : NONE;
    }
    if (INDEX.isStatedBy(slices)) {
      return INDEX;
    }
    boolean isOverTime =
        first.facts().number(DicomTag.FRAME_TIME) > 0
            || Stream.of(
                    DicomTag.FRAME_TIME_VECTOR,
                    DicomTag.TEMPORAL_POSITION_INDEX,
                    DicomTag.DETECTOR_VECTOR)
                .anyMatch(first.facts()::has);
    return isOverTime ? NONE : FRAME;
  }

  /** Whether depths are millimetres, and not counts. */
  boolean isMeasured() {
    return this == POSITION || this == LOCATION;
  }

  private boolean isStatedBy(List<StackSlice> slices) {
    return slices.stream().noneMatch(slice -> Double.isNaN(depth(slice)));
  }

  /** A slice's depth, where a position counts along the normal of the set's first slice. */
  double depth(StackSlice slice, StackSlice first) {
    return this == POSITION
        ? slice.position().dot(first.axes().orElseThrow().normal())
        : depth(slice);
  }

  private double depth(StackSlice slice) {
    DicomItem facts = slice.facts();
    return switch (this) {
      case LOCATION ->
          slice.isOneOfMany()
              ? slice.entry(DicomTag.SLICE_LOCATION_VECTOR)
              : facts.number(DicomTag.SLICE_LOCATION);
      case INDEX ->
          facts.has(DicomTag.SLICE_VECTOR)
              ? slice.entry(DicomTag.SLICE_VECTOR)
              : facts.number(DicomTag.IN_STACK_POSITION);
      case INSTANCE_NUMBER -> facts.number(DicomTag.INSTANCE_NUMBER);
      case FRAME -> (double) slice.file().firstFrame() + slice.frame();
      case POSITION, NONE -> 0;
    };
  }

  /** The slices at each depth, from the lowest. Depths within 2% of a pixel are the same. */
  List<List<StackSlice>> levels(List<StackSlice> slices) {
    StackSlice first = slices.getFirst();
    double tolerance = isMeasured() ? 0.02 * Math.min(first.pixelSize(), 1) : 0;
    List<List<StackSlice>> levels = new ArrayList<>();
    double start = Double.NEGATIVE_INFINITY;
    for (Ranked each :
        slices.stream()
            .map(slice -> new Ranked(depth(slice, first), slice))
            .sorted(Comparator.comparingDouble(Ranked::depth))
            .toList()) {
      if (levels.isEmpty() || each.depth - start > tolerance) {
        start = each.depth;
        levels.add(new ArrayList<>());
      }
      levels.getLast().add(each.slice);
    }
    return levels;
  }
}
