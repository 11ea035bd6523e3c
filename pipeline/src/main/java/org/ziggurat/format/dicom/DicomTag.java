package org.ziggurat.format.dicom;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes that are read, each with the value representation that implicit files omit. */
enum DicomTag {
  STORAGE_CLASS(0x00020002, "UI"),
  TRANSFER_SYNTAX(0x00020010, "UI"),

  // What belongs together. The unique identifiers are compared, and never shown.
  INSTANCE_UID(0x00080018, "UI"),
  STUDY_UID(0x0020000D, "UI"),
  SERIES_UID(0x0020000E, "UI"),
  FRAME_OF_REFERENCE_UID(0x00200052, "UI"),
  CONCATENATION_UID(0x00209161, "UI"),
  CONCATENATION_TOTAL(0x00209163, "US"),
  CONCATENATION_FRAME_OFFSET(0x00209228, "UL"),
  SERIES_NUMBER(0x00200011, "IS"),
  ACQUISITION_NUMBER(0x00200012, "IS"),
  INSTANCE_NUMBER(0x00200013, "IS"),
  IMAGE_TYPE(0x00080008, "CS"),
  FRAME_TYPE(0x00089007, "CS"),
  COMPLEX_COMPONENT(0x00089208, "CS"),
  MODALITY(0x00080060, "CS"),
  MANUFACTURER(0x00080070, "LO"),
  MODEL(0x00081090, "LO"),
  SERIES_DESCRIPTION(0x0008103E, "LO"),
  BURNED_IN_ANNOTATION(0x00280301, "CS"),

  // Pixels.
  SAMPLES_PER_PIXEL(0x00280002, "US"),
  PHOTOMETRIC_INTERPRETATION(0x00280004, "CS"),
  PLANAR_CONFIGURATION(0x00280006, "US"),
  NUMBER_OF_FRAMES(0x00280008, "IS"),
  ROWS(0x00280010, "US"),
  COLUMNS(0x00280011, "US"),
  BITS_ALLOCATED(0x00280100, "US"),
  BITS_STORED(0x00280101, "US"),
  HIGH_BIT(0x00280102, "US"),
  PIXEL_REPRESENTATION(0x00280103, "US"),
  EXTENDED_OFFSET_TABLE(0x7FE00001, "OV"),

  // What values mean, and how they are shown.
  WINDOW_CENTRE(0x00281050, "DS"),
  WINDOW_WIDTH(0x00281051, "DS"),
  RESCALE_INTERCEPT(0x00281052, "DS"),
  RESCALE_SLOPE(0x00281053, "DS"),
  RESCALE_TYPE(0x00281054, "LO"),
  REAL_WORLD_INTERCEPT(0x00409224, "FD"),
  REAL_WORLD_SLOPE(0x00409225, "FD"),
  MEASUREMENT_UNITS(0x004008EA, "SQ"),
  MODALITY_LUT(0x00283000, "SQ"),
  PET_UNITS(0x00541001, "CS"),
  DOSE_UNITS(0x30040002, "CS"),
  DOSE_SCALING(0x3004000E, "DS"),
  PALETTE_DESCRIPTOR(0x00281101, "US"),
  RED_PALETTE(0x00281201, "OW"),
  GREEN_PALETTE(0x00281202, "OW"),
  BLUE_PALETTE(0x00281203, "OW"),
  SEGMENTED_RED_PALETTE(0x00281221, "OW"),
  SEGMENTED_GREEN_PALETTE(0x00281222, "OW"),
  SEGMENTED_BLUE_PALETTE(0x00281223, "OW"),
  ICC_PROFILE(0x00282000, "OB"),
  CODE_VALUE(0x00080100, "SH"),

  // Where a slice lies, in millimetres.
  PIXEL_SPACING(0x00280030, "DS"),
  IMAGER_PIXEL_SPACING(0x00181164, "DS"),
  SPACING_BETWEEN_SLICES(0x00180088, "DS"),
  POSITION(0x00200032, "DS"),
  ORIENTATION(0x00200037, "DS"),
  ORIENTATION_TYPE(0x00102210, "CS"),
  SLICE_LOCATION(0x00201041, "DS"),
  SLICE_LOCATION_VECTOR(0x00182005, "DS"),
  GRID_FRAME_OFFSETS(0x3004000C, "DS"),
  STACK_ID(0x00209056, "SH"),
  IN_STACK_POSITION(0x00209057, "UL"),
  SLICE_VECTOR(0x00540080, "US"),

  // What tells slices at one position apart. Of dates and times, only differences are shown.
  ACQUISITION_DATE(0x00080022, "DA"),
  ACQUISITION_TIME(0x00080032, "TM"),
  ACQUISITION_DATE_TIME(0x0008002A, "DT"),
  FRAME_DATE_TIME(0x00189074, "DT"),
  FRAME_TIME(0x00181063, "DS"),
  FRAME_TIME_VECTOR(0x00181065, "DS"),
  FRAME_REFERENCE_TIME(0x00541300, "DS"),
  TRIGGER_TIME(0x00181060, "DS"),
  NOMINAL_TRIGGER_DELAY(0x00209153, "FD"),
  TEMPORAL_POSITION(0x00200100, "IS"),
  TEMPORAL_POSITION_INDEX(0x00209128, "UL"),
  DIMENSION_INDICES(0x00209157, "UL"),
  ECHO_TIME(0x00180081, "DS"),
  EFFECTIVE_ECHO_TIME(0x00189082, "FD"),
  B_VALUE(0x00189087, "FD"),
  ENERGY_WINDOW_VECTOR(0x00540010, "US"),
  DETECTOR_VECTOR(0x00540020, "US"),
  SEGMENTATION_TYPE(0x00620001, "CS"),
  SEGMENTS(0x00620002, "SQ"),
  SEGMENT_NUMBER(0x00620004, "US"),
  SEGMENT_LABEL(0x00620005, "LO"),
  REFERENCED_SEGMENT(0x0062000B, "US"),

  // Slides.
  DIMENSION_ORGANISATION(0x00209311, "CS"),
  TOTAL_COLUMNS(0x00480006, "UL"),
  TOTAL_ROWS(0x00480007, "UL"),
  TOTAL_FOCAL_PLANES(0x00480303, "UL"),
  MATRIX_ORIGIN(0x00480008, "SQ"),
  SLIDE_ORIENTATION(0x00480102, "DS"),
  X_OFFSET(0x0040072A, "DS"),
  Y_OFFSET(0x0040073A, "DS"),
  Z_OFFSET(0x0040074A, "DS"),
  COLUMN_POSITION(0x0048021E, "SL"),
  ROW_POSITION(0x0048021F, "SL"),
  LABEL_IN_IMAGE(0x00480010, "CS"),
  EXTENDED_DEPTH_OF_FIELD(0x00480012, "CS"),
  ABSENT_PIXEL_COLOUR(0x00480015, "US"),
  OPTICAL_PATHS(0x00480105, "SQ"),
  NUMBER_OF_OPTICAL_PATHS(0x00480302, "UL"),
  OPTICAL_PATH_ID(0x00480106, "SH"),
  OPTICAL_PATH_DESCRIPTION(0x00480107, "ST"),
  OPTICAL_PATH_PALETTE(0x00480120, "SQ"),
  OBJECTIVE_POWER(0x00480112, "DS"),
  OBJECTIVE_APERTURE(0x00480113, "DS"),
  ILLUMINATION_TYPE(0x00220016, "SQ"),
  ILLUMINATION_WAVELENGTH(0x00220055, "FL");

  /**
   * The sequences of one item that only group attributes (PS3.3, C.7.6.16). Older files have the
   * same attributes at the top, so the parser moves them up to the item that holds the sequence.
   */
  private static final Set<Integer> FUNCTIONAL_GROUPS =
      Set.of(
          0x52009229, // Shared functional groups
          0x00189114, // MR echo
          0x00189117, // MR diffusion
          0x00189118, // Cardiac synchronisation
          0x00189226, // MR frame type
          0x00189329, // CT frame type
          0x00209111, // Frame content
          0x00209113, // Plane position
          0x00209116, // Plane orientation
          0x00289110, // Pixel measures
          0x00289132, // Frame VOI LUT
          0x00289145, // Pixel value transformation
          0x00409096, // Real world value mapping
          0x00480207, // Optical path identification
          0x0048021A, // Plane position on a slide
          0x0062000A); // Segment identification

  private static final Map<Integer, DicomTag> BY_NUMBER =
      Stream.of(values()).collect(Collectors.toMap(tag -> tag.number, tag -> tag));

  /** The group times 65536, plus the element. */
  final int number;

  final String vr;

  DicomTag(int number, String vr) {
    this.number = number;
    this.vr = vr;
  }

  static @Nullable DicomTag of(int number) {
    return BY_NUMBER.get(number);
  }

  static boolean isFunctionalGroup(int number) {
    return FUNCTIONAL_GROUPS.contains(number);
  }
}
