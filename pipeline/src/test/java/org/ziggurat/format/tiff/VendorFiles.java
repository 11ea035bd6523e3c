package org.ziggurat.format.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.testing.Voxels;

/** Small files of the vendors' dialects, for their tests and for the fuzzer. */
final class VendorFiles {
  static final String PATIENT = "Doe^Jane";

  /** 16 by 16 pixels of red 8x, green 8y, blue 4(x + y) and alpha 255 - 8x, encoded by libwebp. */
  static final Map<String, String> WEBP =
      Map.of(
          "lossless", "UklGRiwAAABXRUJQVlA4TB8AAAAvD8ADALmM6H/sClGIgvc/ICQgRP9Pi+ogREwAWL0LAA==",
          "lossless with alpha",
              "UklGRiwAAABXRUJQVlA4TCAAAAAvD8ADELkKRPQ/doUoRMH7HxASEKL/p0V1EGLwE7hsFw==",
          "lossy",
              "UklGRk4AAABXRUJQVlA4IEIAAADwAQCdASoQABAAAMASJaACdAEPDBLyyoAA/v/+Ewy6eJilLEQOOb6t0CBx3oe0b2YftIX/+o0Vf//8plVK/mBAAAA=",
          "lossy with alpha",
              "UklGRo4AAABXRUJQVlA4WAoAAAAQAAAADwAADwAAQUxQSCUAAAABfyAkSP4/phm9EBGZg1kAaBRiiSWWWGKJJZYZ7I/of4ByuvsLAFZQOCBCAAAA8AEAnQEqEAAQAADAEiWgAnQBDwwS8sqAAP7//hMMuniYpSxEDjm+rdAgcd6HtG9mH7SF//qNFX///KZVSv5gQAAA");

  private VendorFiles() {}

  /** Two tiles side by side, cut to 20 by 10 pixels. */
  static TiffBuilder webp(byte[] tile, int samples) {
    return new TiffBuilder().page(tiled(20, 10, samples, Tag.COMPRESSION, 50001), tile, tile);
  }

  /** The tags of an 8-bit page in tiles of 16 by 16. */
  static Map<Integer, Object> tiled(int width, int height, int samples, Object... more) {
    Map<Integer, Object> tags = tags(width, height, 8, more);
    tags.putAll(
        Map.of(
            Tag.TILE_WIDTH,
            16,
            Tag.TILE_HEIGHT,
            16,
            Tag.SAMPLES_PER_PIXEL,
            samples,
            Tag.PHOTOMETRIC,
            samples > 2 ? 2 : 1));
    return tags;
  }

  /** Tiles of the value 7, of which the first was not scanned. */
  static byte[][] tiles(int count, int samples) {
    byte[][] tiles = new byte[count][256 * samples];
    Stream.of(tiles).forEach(tile -> Arrays.fill(tile, (byte) 7));
    tiles[0] = new byte[0];
    return tiles;
  }

  /** A slide of 48 by 16 pixels, with levels that are padded to 32 and 16, and a label. */
  static TiffBuilder philips(byte[] label) {
    return philips(label, "0.00025", "0.0005", "0.001");
  }

  /** The same, with the spacing of each of its three levels in millimetres. */
  static TiffBuilder philips(byte[] label, String... spacings) {
    BinaryOperator<String> attribute =
        (name, value) -> "<Attribute Name='" + name + "'>" + value + "</Attribute>";
    Function<Stream<String>, String> array =
        objects ->
            objects
                .map(each -> "<DataObject>" + each + "</DataObject>")
                .collect(Collectors.joining("", "<Array>", "</Array>"));
    String levels =
        array.apply(
            Stream.of(spacings)
                .map(
                    size ->
                        attribute.apply(
                            "DICOM_PIXEL_SPACING", "\"" + size + "\" \"" + size + "\"")));
    String scan =
        attribute.apply("PIM_DP_IMAGE_TYPE", "WSI")
            + attribute.apply("DICOM_PIXEL_SPACING", "&quot;0.000251&quot; &quot;0.000243&quot;")
            + attribute.apply("PIIM_PIXEL_DATA_REPRESENTATION_SEQUENCE", levels);
    String picture =
        attribute.apply("PIM_DP_IMAGE_TYPE", "LABELIMAGE")
            + attribute.apply("PIM_DP_IMAGE_DATA", Base64.getEncoder().encodeToString(label));
    String xml =
        "<DataObject ObjectType=\"DPUfsImport\">"
            + attribute.apply("PIM_DP_UFS_BARCODE", PATIENT)
            + attribute.apply("PIM_DP_SCANNED_IMAGES", array.apply(Stream.of(picture, scan)))
            + "</DataObject>";
    return new TiffBuilder()
        .page(tiled(48, 16, 3, Tag.DESCRIPTION, xml, Tag.SOFTWARE, "Philips DP v1.0"), tiles(3, 3))
        .page(tiled(32, 16, 3), tiles(2, 3))
        .page(tiled(16, 16, 3), tiles(1, 3));
  }

  /** A page whose pixels are 0.24 by 0.48 nm. */
  static TiffBuilder olympusSis() {
    TiffBuilder tiff = new TiffBuilder();
    ByteBuffer sis = ByteBuffer.allocate(112).order(LITTLE_ENDIAN).put("SIS0".getBytes(UTF_8));
    sis.putShort(58, (short) 1).putShort(60, (short) 1).putInt(64, tiff.position() + 68);
    sis.putShort(78, (short) -9).putDouble(80, 0.24).putDouble(88, 0.48).putDouble(104, 60_000);
    return tiff.page(tags(2, 2, 8, Tag.OLYMPUS_SIS, tiff.raw(sis.array())), new byte[4]);
  }

  /**
   * Pages of 4 by 2 pixels, from {@code from} up to {@code to}, whose first voxel is their number.
   *
   * @param settings separated by commas, without their prefix
   */
  static TiffBuilder scanImage(String settings, int channels, int from, int to) {
    byte[] text =
        ("SI." + settings.replace(", ", "\nSI.").replace('`', '\'') + "\n\0").getBytes(UTF_8);
    TiffBuilder tiff = new TiffBuilder(LITTLE_ENDIAN, true);
    tiff.ints(0x07030301, 4, text.length, 0);
    tiff.raw(text);
    for (int page = from; page < to; page++) {
      String frame =
          "frameNumberAcquisition = "
              + (page / channels + 1)
              + "\nframeTimestamps_sec = "
              + Math.floorDiv(page, channels) * 0.25
              + "\n";
      tiff.page(tags(4, 2, 8, Tag.DESCRIPTION, frame), numbered(page));
    }
    return tiff;
  }

  static byte[] numbered(int page) {
    return Arrays.copyOf(new byte[] {(byte) page}, 8);
  }

  /** The first voxel of each plane, in the order t, c, z. */
  static List<Integer> pageNumbers(Source image) {
    Block voxels = Voxels.readAll(image);
    List<Integer> numbers = new ArrayList<>();
    for (Coords plane : Box.of(image.info().shape().with(Axis.Y, 1).with(Axis.X, 1)).positions()) {
      numbers.add((int) voxels.valueAt(plane));
    }
    return numbers;
  }

  /** An NDTiff with three planes in each file, numbered as above, at axes such as {@code 'z':1}. */
  static void ndTiff(Path folder, int version, List<String> places) throws IOException {
    Files.createDirectories(folder);
    ByteBuffer index = ByteBuffer.allocate(1 << 12).order(LITTLE_ENDIAN);
    byte[] summary = "{\"PixelSize_um\": 0.325}".getBytes(UTF_8);
    for (int first = 0; first < places.size(); first += 3) {
      String name = "cells_NDTiffStack" + (first == 0 ? "" : "_" + first / 3) + ".tif";
      TiffBuilder tiff = new TiffBuilder();
      tiff.ints(version == 2 ? new int[] {483_729, 2} : new int[] {483_729, 3, 3});
      tiff.ints(2_355_492, summary.length);
      tiff.raw(summary);
      for (int i = first; i < Math.min(first + 3, places.size()); i++) {
        String axes = "{" + places.get(i).replace('\'', '"') + "}";
        String json =
            "{\"Axes\":"
                + axes
                + ",\"Camera-Exposure\":\"1\",\"Exposure\":20,\"ElapsedTime-ms\": \""
                + 500 * i
                + "\",\"XPosition_um_Intended\":-4.5}";
        tiff.page(tags(4, 2, 8, Tag.MICRO_MANAGER, json), numbered(i));
        Stream.of(axes, name)
            .forEach(text -> index.putInt(text.length()).put(text.getBytes(UTF_8)));
        IntStream.of(tiff.position() - 8, 4, 2, 0, 0, 0, 0, 0).forEach(index::putInt);
      }
      tiff.save(folder.resolve(name));
    }
    Files.write(folder.resolve("NDTiff.index"), Arrays.copyOf(index.array(), index.position() + 8));
  }

  /** A MetaSeries page, with properties as alternating ids and values. */
  static TiffBuilder metaSeries(Object... properties) {
    StringBuilder xml = new StringBuilder("<MetaData><PlaneInfo>");
    for (int i = 0; i < properties.length; i += 2) {
      xml.append("<prop id='")
          .append(properties[i])
          .append("' value='")
          .append(properties[i + 1])
          .append("'/>");
    }
    return new TiffBuilder()
        .page(tags(4, 2, 8, Tag.DESCRIPTION, xml + "</PlaneInfo></MetaData>"), numbered(0));
  }

  /** An STK of two planes, 1.5 s apart, with exposures and stage positions. */
  static TiffBuilder stk() {
    TiffBuilder tiff = new TiffBuilder();
    int records = tiff.ints(0, 1, 2_460_000, 1000, 0, 0, 0, 1, 2_460_000, 2500, 0, 0);
    int stage = tiff.raw(new byte[] {28, 0});
    tiff.ints(-10, 2, 30, 1, -12, 2, 30, 1, 0);
    return tiff.page(
        tags(
            4,
            2,
            8,
            Tag.DESCRIPTION,
            "Exposure: 300 ms\r\n\0Exposure: 2 s",
            Tag.METAMORPH_SETTINGS,
            0,
            Tag.METAMORPH_PLANES,
            new TagValues(TagValues.RATIONAL, 2, records),
            Tag.METAMORPH_STAGE,
            new TagValues(4, 2, stage),
            Tag.STRIP_BYTE_COUNTS,
            8),
        new byte[16]);
  }

  /** A composite of two channels, with display ranges, and an inverted red table for the first. */
  static TiffBuilder composite(String description, double... ranges) {
    ByteBuffer data = ByteBuffer.allocate(20 + 8 * ranges.length + 768).order(LITTLE_ENDIAN);
    IntStream.of(0x494A494A, 0x72616E67, 1, 0x6C757473, 1).forEach(data::putInt);
    Arrays.stream(ranges).forEach(data::putDouble);
    IntStream.range(0, 256).forEach(i -> data.put((byte) (255 - i)));
    return new TiffBuilder()
        .page(
            tags(
                2,
                2,
                16,
                Tag.DESCRIPTION,
                "ImageJ=1.54f\nimages=2\nchannels=2\nmode=composite\n" + description,
                Tag.IMAGEJ_BYTE_COUNTS,
                new int[] {20, 8 * ranges.length, 768},
                Tag.IMAGEJ_METADATA,
                data.array()),
            new byte[8])
        .page(tags(2, 2, 16), new byte[8]);
  }
}
