package org.ziggurat.format.bioformats;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of Bio-Formats that Ziggurat calls, with Bio-Formats' own names. */
final class Api {
  private Api() {}

  /** {@code loci.formats.ImageReader}, which knows which reader takes a file. */
  interface Chooser {
    Object getReader(String path);
  }

  /** {@code loci.formats.MetadataOptions}. */
  interface ReaderOptions {
    void set(String key, String value);
  }

  /**
   * {@code loci.formats.meta.MetadataRetrieve}. It is asked directly, because writing it out as XML
   * takes a tree with a node for every plane. An index past its count throws.
   */
  interface Metadata {
    int getImageCount();

    @Nullable String getImageID(int image);

    @Nullable String getImageName(int image);

    @Nullable Quantity getPixelsPhysicalSizeZ(int image);

    @Nullable Quantity getPixelsPhysicalSizeY(int image);

    @Nullable Quantity getPixelsPhysicalSizeX(int image);

    @Nullable Quantity getPixelsTimeIncrement(int image);

    int getPlaneCount(int image);

    @Nullable Whole getPlaneTheT(int image, int plane);

    @Nullable Whole getPlaneTheC(int image, int plane);

    @Nullable Whole getPlaneTheZ(int image, int plane);

    @Nullable Quantity getPlaneDeltaT(int image, int plane);

    @Nullable Quantity getPlaneExposureTime(int image, int plane);

    @Nullable Quantity getPlanePositionZ(int image, int plane);

    @Nullable Quantity getPlanePositionY(int image, int plane);

    @Nullable Quantity getPlanePositionX(int image, int plane);

    int getChannelCount(int image);

    @Nullable String getChannelName(int image, int channel);

    @Nullable String getChannelFluor(int image, int channel);

    @Nullable Quantity getChannelEmissionWavelength(int image, int channel);

    /** As 0xRRGGBBAA. */
    @Nullable Whole getChannelColor(int image, int channel);

    int getPlateCount();

    @Nullable String getPlateName(int plate);

    @Nullable Whole getPlateRows(int plate);

    @Nullable Whole getPlateColumns(int plate);

    @Nullable Object getPlateRowNamingConvention(int plate);

    @Nullable Object getPlateColumnNamingConvention(int plate);

    int getWellCount(int plate);

    @Nullable Whole getWellRow(int plate, int well);

    @Nullable Whole getWellColumn(int plate, int well);

    int getWellSampleCount(int plate, int well);

    int getPlateAcquisitionCount(int plate);

    int getWellSampleRefCount(int plate, int acquisition);
  }

  /** {@code ome.units.quantity.Length} or {@code Time}. */
  interface Quantity {
    Number value();

    Unit unit();
  }

  /** {@code ome.units.unit.Unit}. */
  interface Unit {
    String getSymbol();
  }

  /** The OME model's wrappers of an integer. */
  interface Whole {
    Number getValue();
  }

  /**
   * {@code loci.formats.IFormatReader}. Its answers are about the current series and resolution.
   */
  interface Reader {
    void setFlattenedResolutions(boolean flatten);

    void setMetadataStore(Object store);

    Metadata getMetadataStore();

    ReaderOptions getMetadataOptions();

    void setId(String path);

    String getFormat();

    String[] getUsedFiles();

    int getSeriesCount();

    /** Also goes back to resolution 0. */
    void setSeries(int series);

    int getResolutionCount();

    void setResolution(int resolution);

    boolean isThumbnailSeries();

    /** A {@code loci.formats.Modulo}, which has only public fields. */
    Object getModuloT();

    Object getModuloC();

    Object getModuloZ();

    /** The vendor's own metadata, by its own names. */
    Map<String, Object> getGlobalMetadata();

    Map<String, Object> getSeriesMetadata();

    int getSizeT();

    int getEffectiveSizeC();

    int getRGBChannelCount();

    int getSizeZ();

    int getSizeY();

    int getSizeX();

    int getPixelType();

    boolean isLittleEndian();

    boolean isInterleaved();

    boolean isIndexed();

    boolean isFalseColor();

    byte @Nullable [][] get8BitLookupTable();

    short @Nullable [][] get16BitLookupTable();

    int getOptimalTileHeight();

    int getOptimalTileWidth();

    int getIndex(int z, int c, int t);

    byte[] openBytes(int plane, byte[] buffer, int x, int y, int width, int height);

    byte[] openBytes(int plane, int x, int y, int width, int height);

    void close();
  }
}
