package org.ziggurat.format.dicom;

import java.util.Optional;
import java.util.Set;

/**
 * A frame that is not a tile.
 *
 * @param facts the frame's attributes, and its file's
 * @param version above 0 where several different files claim to be one instance
 */
record StackSlice(DicomInstance file, int frame, DicomItem facts, int version) {
  /** A single image of any other modality, such as a radiograph, is no section of a volume. */
  private static final Set<String> SECTIONS = Set.of("CT", "MR", "PT", "OT", "");

  /** The centre of its first pixel in the patient, in millimetres; not finite if unknown. */
  Vector3 position() {
    Vector3 first = Vector3.of(facts, DicomTag.POSITION, 0);
    if (file.frames() == 1 || file.hasFrameGroups()) {
      return first;
    }
    double offset = entry(DicomTag.GRID_FRAME_OFFSETS) - facts.number(DicomTag.GRID_FRAME_OFFSETS);
    return first.plus(axes().map(PlaneAxes::normal).orElse(first).times(offset));
  }

  Optional<PlaneAxes> axes() {
    return PlaneAxes.of(facts, DicomTag.ORIENTATION);
  }

  boolean isPlaced() {
    return axes().isPresent() && position().isFinite() && !isMosaic();
  }

  /** Whether it is Siemens' picture of a whole volume's slices, side by side. */
  boolean isMosaic() {
    return facts.text(DicomTag.IMAGE_TYPE).contains("\\MOSAIC");
  }

  /** Whether its file or its concatenation has other frames. */
  boolean isOneOfMany() {
    return file.frames() > 1 || facts.has(DicomTag.CONCATENATION_UID);
  }

  /** Whether it may form an image with the frames of other instances. */
  boolean joinsOthers() {
    return isPlaced()
        || (!isOneOfMany()
            && SECTIONS.contains(facts.text(DicomTag.MODALITY))
            && (facts.has(DicomTag.SLICE_LOCATION) || facts.has(DicomTag.INSTANCE_NUMBER)));
  }

  /** This frame's number in an attribute that has one for each. */
  double entry(DicomTag vector) {
    return facts.number(vector, frame);
  }

  /** The distance between rows (0) or columns (1), in millimetres; NaN if unknown. */
  double spacing(int index) {
    boolean isOwn = facts.has(DicomTag.PIXEL_SPACING);
    return facts.number(isOwn ? DicomTag.PIXEL_SPACING : DicomTag.IMAGER_PIXEL_SPACING, index);
  }

  /** The smaller side of a pixel, or 1 mm if that is unknown. */
  double pixelSize() {
    double size = Math.min(spacing(0), spacing(1));
    return size > 0 ? size : 1;
  }
}
