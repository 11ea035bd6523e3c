package org.ziggurat.format.dicom;

import static org.ziggurat.format.dicom.DicomTag.BITS_ALLOCATED;
import static org.ziggurat.format.dicom.DicomTag.BITS_STORED;
import static org.ziggurat.format.dicom.DicomTag.COLUMNS;
import static org.ziggurat.format.dicom.DicomTag.HIGH_BIT;
import static org.ziggurat.format.dicom.DicomTag.PHOTOMETRIC_INTERPRETATION;
import static org.ziggurat.format.dicom.DicomTag.PIXEL_REPRESENTATION;
import static org.ziggurat.format.dicom.DicomTag.PLANAR_CONFIGURATION;
import static org.ziggurat.format.dicom.DicomTag.ROWS;
import static org.ziggurat.format.dicom.DicomTag.SAMPLES_PER_PIXEL;

import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;

/**
 * What every frame of a file holds (PS3.3, C.7.6.3).
 *
 * @param allocated the bits that a sample takes up
 * @param stored how many of those are its value; the others may hold anything
 * @param shift how far up those lie
 * @param isPlanar whether uncompressed colour has a plane for each sample
 */
record FrameFormat(
    int rows,
    int columns,
    Colour colour,
    VoxelType type,
    int allocated,
    int stored,
    int shift,
    boolean isPlanar) {

  /** What the samples of a pixel are. */
  enum Colour {
    GREY,
    /** Low values are shown bright. */
    INVERTED_GREY,
    PALETTE,
    RGB,
    YCBCR,
    /** Each two pixels of a row share their Cb and Cr. */
    YCBCR_422;

    /** What they are once decoded. */
    Colour decoded() {
      return compareTo(RGB) > 0 ? RGB : this;
    }
  }

  /** {@code pixelTag} tells floats from integers. */
  static FrameFormat of(StoragePath file, DicomItem header, int pixelTag) {
    int rows = header.integer(ROWS, 0);
    int columns = header.integer(COLUMNS, 0);
    if (Math.min(rows, columns) < 1 || Math.max(rows, columns) > 0xFFFF) {
      throw ZigguratException.damaged(file, "it does not state its frames' size");
    }
    boolean isInteger = pixelTag == DicomParser.PIXELS;
    int allocated =
        isInteger
            ? header.integer(BITS_ALLOCATED, 0)
            : pixelTag == DicomParser.FLOAT_PIXELS ? 32 : 64;
    boolean isSigned = header.integer(PIXEL_REPRESENTATION, 0) == 1;
    VoxelType type =
        switch (allocated) {
          case 1 -> VoxelType.UINT8;
          case 8 -> isSigned ? VoxelType.INT8 : VoxelType.UINT8;
          case 16 -> isSigned ? VoxelType.INT16 : VoxelType.UINT16;
          case 32 -> !isInteger ? VoxelType.FLOAT32 : isSigned ? VoxelType.INT32 : VoxelType.UINT32;
          case 64 -> !isInteger ? VoxelType.FLOAT64 : isSigned ? VoxelType.INT64 : VoxelType.UINT64;
          default ->
              throw new UnreadVariantException(
                  file, "DICOM with samples packed in " + allocated + " bits");
        };
    int stored = isInteger ? header.integer(BITS_STORED, allocated) : allocated;
    if (stored < 1 || stored > allocated) {
      throw ZigguratException.damaged(file, "it states " + stored + " bits in " + allocated);
    }
    int shift =
        Math.clamp(header.integer(HIGH_BIT, stored - 1) + 1L - stored, 0, allocated - stored);
    Colour colour = colourOf(file, header);
    if (colour.decoded() != colour && (type != VoxelType.UINT8 || stored != 8)) {
      throw new UnreadVariantException(file, "DICOM with YBR colour of other than 8 bits");
    }
    boolean isPlanar = header.integer(PLANAR_CONFIGURATION, 0) == 1;
    return new FrameFormat(rows, columns, colour, type, allocated, stored, shift, isPlanar);
  }

  private static Colour colourOf(StoragePath file, DicomItem header) {
    String name = header.text(PHOTOMETRIC_INTERPRETATION);
    int samples = header.integer(SAMPLES_PER_PIXEL, 1);
    Colour colour =
        switch (name) {
          case "MONOCHROME2", "" -> Colour.GREY;
          case "MONOCHROME1" -> Colour.INVERTED_GREY;
          case "PALETTE COLOR" -> Colour.PALETTE;
          // JPEG 2000 undoes its own two transforms.
          case "RGB", "YBR_RCT", "YBR_ICT" -> Colour.RGB;
          case "YBR_FULL" -> Colour.YCBCR;
          case "YBR_FULL_422" -> Colour.YCBCR_422;
          case "ARGB", "CMYK", "HSV", "XYB", "YBR_PARTIAL_420", "YBR_PARTIAL_422" ->
              throw new UnreadVariantException(file, "DICOM with " + name + " colour");
          default ->
              throw new UnreadVariantException(
                  file, "DICOM with an unknown photometric interpretation");
        };
    if (samples != (colour.decoded() == Colour.RGB ? 3 : 1)) {
      throw new UnreadVariantException(
          file, "DICOM with " + samples + " samples that are not grey, RGB or YBR");
    }
    return colour;
  }

  FrameFormat withColour(Colour other) {
    return new FrameFormat(rows, columns, other, type, allocated, stored, shift, isPlanar);
  }

  int samples() {
    return colour.decoded() == Colour.RGB ? 3 : 1;
  }

  boolean isYcbcr() {
    return colour.decoded() != colour;
  }

  long pixels() {
    return (long) rows * columns;
  }

  /** The length of an uncompressed frame, which need not be whole bytes. */
  long storedBits() {
    return pixels() * allocated * (colour == Colour.YCBCR_422 ? 2 : samples());
  }

  Coords shape() {
    return new Coords(1, samples(), 1, rows, columns);
  }

  SampleLayout planar() {
    return SampleLayout.planar(samples(), rows, columns, type.bytes());
  }

  Canvas canvas(MemorySegment planes) {
    return new Canvas(planes, columns, rows, samples(), type.bytes(), columns, rows);
  }
}
