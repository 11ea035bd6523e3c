package org.ziggurat.format.tiff.write;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.TileHeader;
import org.ziggurat.codec.encode.FlatJpeg2000;
import org.ziggurat.format.OutputRules;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Preset;
import org.ziggurat.settings.Settings;

/**
 * Decides whether an image's compressed tiles go into an OME-TIFF as they are, from the headers of
 * up to three of them.
 */
record TileCopyChooser(ImageInfo info, CodedTiles tiles, CodedTiles.Reader reader) {
  /**
   * Coarser levels hold more detail in each pixel, so at the source's quality they would be large.
   */
  private static final int QUALITY_DROP = 10;

  private static final int LOWEST_QUALITY = 50;
  private static final int USUAL_QUALITY = 75;
  private static final int HIGHEST_QUALITY = 85;

  private static final int SMALL_TILE_SIDE = 256;

  /**
   * Nothing if the image has no such tiles, or they cannot be copied.
   *
   * @param rules the format's, which give the samples of a pixel and the lossless codec
   * @param notes is told what becomes of the tiles that the image has
   */
  static Optional<TileCopy> choose(
      Source source, Settings settings, OutputRules rules, Consumer<String> notes) {
    CodedTiles tiles = settings.has(Options.COMPRESSION) ? null : source.codedTiles().orElse(null);
    if (tiles == null) {
      return Optional.empty();
    }
    try (CodedTiles.Reader reader = tiles.readers().apply(new ReadMeter())) {
      TileCopyChooser chooser = new TileCopyChooser(source.info(), tiles, reader);
      Optional<String> obstacle = chooser.obstacle(settings, rules);
      Optional<TileCopy> copy = obstacle.isEmpty() ? chooser.fromHeaders(rules) : Optional.empty();
      String start = "The source's " + tiles.codec() + " tiles are ";
      notes.accept(
          copy.isPresent()
              ? start
                  + "copied, with no further loss; coarser levels use "
                  + copy.get().reductions()
                  + "."
              : start
                  + "decoded and not copied, because "
                  + obstacle.orElse("other programs would misread them in a TIFF")
                  + ".");
      if (copy.filter(TileCopyChooser::misleadsLibvips).isPresent()) {
        notes.accept(
            "libvips shows JPEG 2000 in RGB with wrong colours; for that program, choose a"
                + " --compression.");
      }
      return copy;
    } catch (DecodeException _) {
      return Optional.empty(); // The source's own reader will name the damage, with its file.
    }
  }

  /** It takes all colour JPEG 2000 in a TIFF for YCbCr, whatever the tags say. */
  private static boolean misleadsLibvips(TileCopy copy) {
    return copy.codec() == CodedTiles.Codec.JPEG_2000 && copy.tile().c() == 3 && !copy.ycbcr();
  }

  private Optional<String> obstacle(Settings settings, OutputRules rules) {
    Coords tile = tiles.shape();
    Coords plane = tile.with(Axis.C, 1);
    boolean isJpeg2000 = tiles.codec() == CodedTiles.Codec.JPEG_2000;
    if (!settings.get(Options.CHUNKS).orElse(plane).equals(plane)) {
      return Optional.of("--chunks differs from their " + tile.x() + " × " + tile.y() + " pixels");
    }
    if (isJpeg2000 && settings.get(Options.PRESET).equals(Optional.of(Preset.VIZARR))) {
      return Optional.of(Preset.VIZARR.title() + " cannot decode them");
    }
    if (tile.y() % PlaneEncoder.TILE_UNIT != 0 || tile.x() % PlaneEncoder.TILE_UNIT != 0) {
      return Optional.of("their sides are not multiples of 16");
    }
    // libvips takes such a tile for damage, and an image so small gains little from a copy.
    long longestSide = Math.max(info.shape().y(), info.shape().x());
    if (Math.max(tile.y(), tile.x()) > Math.max(SMALL_TILE_SIDE, 2 * longestSide)) {
      return Optional.of("they are far larger than the image");
    }
    if (tile.c() != rules.chunkChannels(info) || tile.c() > 3 || !info.type().isUnsigned()) {
      return Optional.of("they are neither plain grey nor RGB");
    }
    boolean canFill =
        !isJpeg2000
            || (FlatJpeg2000.isAvailable()
                && Math.min(tile.y(), tile.x()) >= FlatJpeg2000.SHORTEST_SIDE);
    return tiles.background().isPresent() && !canFill
        ? Optional.of("some are absent")
        : Optional.empty();
  }

  /** Some writers cut the last column's or row's pictures short, which a TIFF's may not be. */
  private Optional<TileCopy> fromHeaders(OutputRules rules) throws DecodeException {
    Box grid = info.bounds().cells(tiles.shape());
    Coords first = firstPresent(grid).orElse(null);
    if (first == null) {
      return Optional.empty();
    }
    TileHeader header = header(first);
    boolean ycbcr = isYcbcr(header, tiles);
    Compression reductions = canLose(header) ? jpegBelow(first, header) : rules.usualCompression();
    TileCopy copy =
        new TileCopy(tiles.codec(), tiles.shape(), ycbcr, header.chromaStep(), reductions);
    boolean fits =
        fits(header, copy, tiles, info) && (ycbcr || header.chromaStep().equals(Coords.ONES));
    for (Axis axis : List.of(Axis.Y, Axis.X)) {
      long end = grid.max().get(axis);
      Coords edge = firstPresent(grid.with(axis, end - 1, end)).orElse(first);
      fits &= fits(header(edge), copy, tiles, info);
    }
    return fits ? Optional.of(copy) : Optional.empty();
  }

  /** Whether the tags that are written for a copy describe this tile. */
  static boolean fits(TileHeader header, TileCopy copy, CodedTiles tiles, ImageInfo info) {
    return header.isCommon()
        && header.shape().equals(copy.tile())
        && header.bytes() == info.type().bytes()
        && isYcbcr(header, tiles) == copy.ycbcr()
        && header.chromaStep().equals(copy.chromaStep());
  }

  private static boolean isYcbcr(TileHeader header, CodedTiles tiles) {
    return header.shape().c() == 3 && header.ycbcr().orElse(tiles.ycbcr());
  }

  /** Only a picture that has lost detail already gets coarser levels that lose some. */
  private boolean canLose(TileHeader header) {
    return info.type() == VoxelType.UINT8
        && !header.isReversible()
        && (info.kind() == ImageInfo.Kind.RGB || info.kind() == ImageInfo.Kind.INTENSITY);
  }

  private Compression jpegBelow(Coords index, TileHeader header) throws DecodeException {
    OptionalInt quality = OptionalInt.empty();
    if (tiles.codec() == CodedTiles.Codec.JPEG) {
      byte[] shared = reader.sharedTables(index);
      quality = TileHeader.jpegQuality(header.stream());
      if (quality.isEmpty() && shared.length > 0) {
        quality = TileHeader.jpegQuality(MemorySegment.ofArray(shared));
      }
    }
    return new Compression(
        Compression.Codec.JPEG,
        quality.isEmpty()
            ? USUAL_QUALITY
            : Math.clamp(quality.getAsInt() - QUALITY_DROP, LOWEST_QUALITY, HIGHEST_QUALITY));
  }

  private Optional<Coords> firstPresent(Box indices) {
    for (Coords index : indices.positions()) {
      if (reader.read(index).isPresent()) {
        return Optional.of(index);
      }
    }
    return Optional.empty();
  }

  private TileHeader header(Coords index) throws DecodeException {
    return TileHeader.parse(tiles.codec(), reader.read(index).orElseThrow());
  }
}
