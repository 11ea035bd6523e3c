package org.ziggurat.format.tiff;

/** The numbers of the tags that are read. */
final class Tag {
  static final int SUBFILE_TYPE = 254;
  static final int WIDTH = 256;
  static final int HEIGHT = 257;
  static final int BITS_PER_SAMPLE = 258;
  static final int COMPRESSION = 259;
  static final int PHOTOMETRIC = 262;
  static final int FILL_ORDER = 266;
  static final int DESCRIPTION = 270;
  static final int MAKE = 271;
  static final int MODEL = 272;
  static final int STRIP_OFFSETS = 273;
  static final int ORIENTATION = 274;
  static final int SAMPLES_PER_PIXEL = 277;
  static final int ROWS_PER_STRIP = 278;
  static final int STRIP_BYTE_COUNTS = 279;
  static final int X_RESOLUTION = 282;
  static final int Y_RESOLUTION = 283;
  static final int PLANAR_CONFIGURATION = 284;
  static final int RESOLUTION_UNIT = 296;
  static final int SOFTWARE = 305;
  static final int PREDICTOR = 317;
  static final int COLOUR_MAP = 320;
  static final int TILE_WIDTH = 322;
  static final int TILE_HEIGHT = 323;
  static final int TILE_OFFSETS = 324;
  static final int TILE_BYTE_COUNTS = 325;
  static final int SUB_IFDS = 330;
  static final int SAMPLE_FORMAT = 339;
  static final int JPEG_TABLES = 347;
  static final int YCBCR_COEFFICIENTS = 529;
  static final int YCBCR_SUBSAMPLING = 530;
  static final int REFERENCE_BLACK_WHITE = 532;
  static final int XMP = 700;
  static final int IMAGE_DEPTH = 32997;
  static final int GEOTIFF_KEYS = 34735;
  static final int OLYMPUS_SIS = 33560;
  static final int METAMORPH_SETTINGS = 33628;
  static final int METAMORPH_PLANES = 33629;
  static final int METAMORPH_WAVELENGTHS = 33630;
  static final int METAMORPH_STAGE = 33631;
  static final int ZEISS_SEM = 34118;
  static final int ZEISS_LSM = 34412;
  static final int ICC_PROFILE = 34675;
  static final int FEI_SFEG = 34680;
  static final int FEI_HELIOS = 34682;
  static final int FEI_TITAN = 34683;
  static final int IMAGEJ_BYTE_COUNTS = 50838;
  static final int IMAGEJ_METADATA = 50839;
  static final int MICRO_MANAGER = 51123;
  static final int NDPI_FORMAT = 65420;

  private Tag() {}
}
