package org.ziggurat.format.ngff;

import org.ziggurat.image.Axis;
import org.ziggurat.image.UserData;

/** Names in an OME-Zarr, and those of the {@linkplain UserData#sections sections} of its groups. */
public final class NgffNames {
  /** The group that holds {@link #XML}, and lists the images of a collection or a plate. */
  public static final String XML_GROUP = "OME";

  public static final String XML = "METADATA.ome.xml";

  /**
   * The member of a multiscale's {@code metadata} that lists the windows which were worked out from
   * the voxels. A window that still equals its entry is not one that someone chose.
   */
  public static final String AUTOMATIC_WINDOWS = "automaticWindows";

  public static final String OME = "ome";
  public static final String MULTISCALE = "multiscales";
  public static final String MULTISCALE_METADATA = "multiscales.metadata";
  public static final String OMERO = "omero";
  public static final String IMAGE_LABEL = "image-label";

  /** A section of an image, with the attributes of its {@code labels} group. */
  public static final String LABELS = "labels";

  public static final String PLATE = "plate";
  public static final String WELL = "well";

  /** A section of a row, with its entry in the plate. */
  public static final String ROW_ENTRY = "plate.rows";

  /** A section of a well, with its entry in the plate. */
  public static final String WELL_ENTRY = "plate.wells";

  /** A section of a field, with its entry in the well. */
  public static final String FIELD_ENTRY = "well.images";

  private NgffNames() {}

  /** A section of an image, with an axis's entry in its multiscale. */
  public static String axisEntry(Axis axis) {
    return "axes." + axis.letter();
  }

  /** A section of a plate, with a column's entry. */
  public static String columnEntry(String column) {
    return "plate.columns." + column;
  }
}
