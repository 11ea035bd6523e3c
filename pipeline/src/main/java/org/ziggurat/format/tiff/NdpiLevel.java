package org.ziggurat.format.tiff;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.JpegHeader;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.pieces.PictureCodec;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * The pixels of NDPI pages that are the focal planes of one magnification. A page is one JPEG, a
 * grid of JPEG XR tiles, or raw.
 *
 * @param sources makes the image, given its description and its smaller copies
 */
record NdpiLevel(
    Coords shape, VoxelType type, BiFunction<ImageInfo, List<Source>, Source> sources) {
  static final int CAPTURE_MODE = 65441;

  // The high 32 bits of the tiles' offsets and lengths.
  static final int HIGH_OFFSETS = 65324;
  static final int HIGH_LENGTHS = 65325;

  /** From this capture mode on, a scan is 16-bit grey, whatever its other tags say. */
  private static final int FIRST_GREY_MODE = 6;

  private static final int LONGEST_JPEG_HEADER = 64 << 10;
  private static final long LARGEST_WHOLE_PICTURE = 1 << 28;

  static NdpiLevel read(List<Ifd> planes) {
    Ifd first = planes.getFirst();
    for (int tag : new int[] {Tag.WIDTH, Tag.HEIGHT, Tag.SAMPLES_PER_PIXEL, Tag.COMPRESSION}) {
      if (planes.stream().anyMatch(page -> page.number(tag, 0) != first.number(tag, 0))) {
        throw variant(first, "whose focal planes differ in size or compression");
      }
    }
    Coords shape =
        new Coords(
            1,
            first.number(Tag.SAMPLES_PER_PIXEL, 1),
            planes.size(),
            first.number(Tag.HEIGHT, 0),
            first.number(Tag.WIDTH, 0));
    Limits.checkShape(first.input().path(), shape);
    int compression = (int) first.number(Tag.COMPRESSION, 1);
    TiffCompression codec = TiffCompression.of(compression);
    if (codec == TiffCompression.JPEG_XR) {
      return ofJpegXr(planes, shape);
    }
    boolean isOneStrip =
        !first.has(Tag.TILE_WIDTH) && first.number(Tag.ROWS_PER_STRIP, shape.y()) >= shape.y();
    if (codec == TiffCompression.JPEG && isOneStrip) {
      return ofJpeg(planes, shape);
    }
    if (codec == TiffCompression.NONE
        && isOneStrip
        && shape.c() == 1
        && first.number(Tag.BITS_PER_SAMPLE, 0) == 8) {
      return ofStrips(planes, shape, VoxelType.UINT8, PieceEncoding.RAW);
    }
    throw variant(first, "with an unusual layout of TIFF compression number " + compression);
  }

  /** {@code clause} follows "an NDPI slide". */
  static UnreadVariantException variant(Ifd page, String clause) {
    return new UnreadVariantException(page.input().path(), "a Hamamatsu NDPI slide " + clause);
  }

  private static NdpiLevel ofJpeg(List<Ifd> planes, Coords stated) {
    List<JpegHeader> headers = new ArrayList<>();
    List<RestartJpeg> indexed = new ArrayList<>();
    for (Ifd page : planes) {
      PieceEncoding.Range strip = strip(page);
      byte[] start =
          page.input()
              .bytes(strip.position(), (int) Math.min(strip.length(), LONGEST_JPEG_HEADER))
              .array();
      try {
        headers.add(JpegHeader.parse(MemorySegment.ofArray(start)));
      } catch (DecodeException e) {
        throw ZigguratException.damaged(
            page.input().path(), "a page cannot be decoded, as " + e.getMessage(), e);
      }
      RestartJpeg.of(page, strip, headers.getLast(), start).ifPresent(indexed::add);
    }
    JpegHeader header = headers.getFirst();
    if (header.bits() != 8 || header.unsupportedKind().isPresent()) {
      throw variant(
          planes.getFirst(), "in " + header.unsupportedKind().orElse("JPEG of other than 8 bits"));
    }
    if (indexed.size() == planes.size()
        && indexed.stream().allMatch(plane -> plane.hasTilesLike(indexed.getFirst()))) {
      return new NdpiLevel(
          stated.with(Axis.C, header.samples()),
          VoxelType.UINT8,
          (info, levels) -> new RestartJpegSource(info, indexed, levels));
    }
    // The tags of a small level may round its size otherwise than its JPEG does.
    Coords shape = new Coords(1, header.samples(), planes.size(), header.height(), header.width());
    if (Math.max(Math.abs(shape.y() - stated.y()), Math.abs(shape.x() - stated.x())) > 16
        || shape.y() * shape.x() > LARGEST_WHOLE_PICTURE) {
      throw variant(
          planes.getFirst(), "whose large JPEG has no usable list of its restart markers");
    }
    Limits.checkShape(planes.getFirst().input().path(), shape);
    return ofStrips(planes, shape, VoxelType.UINT8, PictureCodec.JPEG);
  }

  private static NdpiLevel ofStrips(
      List<Ifd> planes, Coords shape, VoxelType type, PieceEncoding encoding) {
    Coords plane = shape.with(Axis.Z, 1);
    SampleLayout samples = SampleLayout.planar(shape.c(), shape.y(), shape.x(), type.bytes());
    List<Piece> pieces = new ArrayList<>();
    for (Ifd page : planes) {
      PieceEncoding.Range strip = strip(page);
      Box place = Box.at(Coords.ZEROS.with(Axis.Z, pieces.size()), plane);
      pieces.add(
          new Piece(
              place, samples, page.input().path(), strip.position(), strip.length(), encoding));
    }
    return new NdpiLevel(
        shape, type, (info, levels) -> new PieceSource(info, pieces, 0, () -> levels));
  }

  private static PieceEncoding.Range strip(Ifd page) {
    long position = page.wideNumber(Tag.STRIP_OFFSETS);
    long length = page.wideNumber(Tag.STRIP_BYTE_COUNTS);
    if (position == 0 || length == 0 || !page.input().holds(position, length)) {
      throw page.input().damaged("a page was never written, or lies past the end of the file");
    }
    return new PieceEncoding.Range(position, length);
  }

  private static NdpiLevel ofJpegXr(List<Ifd> planes, Coords stated) {
    Ifd first = planes.getFirst();
    boolean isGrey =
        first.number(CAPTURE_MODE, 0) >= FIRST_GREY_MODE
            && first.real(NdpiSlide.MAGNIFICATION, 0, 0) > 0;
    Coords shape = isGrey ? stated.with(Axis.C, 1) : stated;
    VoxelType type =
        isGrey || first.number(Tag.BITS_PER_SAMPLE, 8) > 8 ? VoxelType.UINT16 : VoxelType.UINT8;
    if (!first.has(Tag.TILE_WIDTH)) {
      return ofStrips(planes, shape, type, PictureCodec.JPEG_XR);
    }
    Coords tile =
        new Coords(
            1, shape.c(), 1, first.number(Tag.TILE_HEIGHT, 0), first.number(Tag.TILE_WIDTH, 0));
    Limits.checkShape(first.input().path(), tile);
    if (tile.volume() > LARGEST_WHOLE_PICTURE) {
      throw first.input().damaged("it states tiles of " + tile + " voxels");
    }
    Coords grid = shape.ceilDiv(tile);
    Limits.checkPieces(first.input().path(), grid.volume());
    List<Piece> pieces = new ArrayList<>();
    for (int z = 0; z < planes.size(); z++) {
      addTiles(planes.get(z), Box.of(grid).with(Axis.Z, z, z + 1), tile, type, pieces);
    }
    boolean isBrightField = shape.c() == 3 && first.head(NdpiSlide.FILTER_SET).isBlank();
    long background = isBrightField ? (1L << (8 * type.bytes())) - 1 : 0;
    return new NdpiLevel(
        shape, type, (info, levels) -> new PieceSource(info, pieces, background, () -> levels));
  }

  private static void addTiles(
      Ifd page, Box cells, Coords tile, VoxelType type, List<Piece> pieces) {
    BinaryInput input = page.input();
    long[] offsets = wideNumbers(page, Tag.TILE_OFFSETS, HIGH_OFFSETS, cells.volume());
    long[] lengths = wideNumbers(page, Tag.TILE_BYTE_COUNTS, HIGH_LENGTHS, cells.volume());
    SampleLayout samples = SampleLayout.planar(tile.c(), tile.y(), tile.x(), type.bytes());
    int i = 0;
    for (Coords cell : cells.positions()) {
      if (lengths[i] != 0) {
        input.require(offsets[i], lengths[i]);
        pieces.add(
            new Piece(
                Box.cell(cell, tile),
                samples,
                input.path(),
                offsets[i],
                lengths[i],
                PictureCodec.JPEG_XR));
      }
      i++;
    }
  }

  private static long[] wideNumbers(Ifd page, int tag, int highTag, long count) {
    TagValues low = page.field(tag);
    if (low == null || low.count() != count) {
      throw page.input().damaged("a page does not list the tiles it needs");
    }
    if (count == 1) {
      return new long[] {page.wideNumber(tag)};
    }
    long[] numbers = page.numbers(low);
    TagValues high = page.field(highTag);
    if (high != null && high.count() == count) {
      long[] highs = page.numbers(high);
      Arrays.setAll(numbers, i -> highs[i] << 32 | numbers[i]);
    } else if (tag == Tag.TILE_OFFSETS && low.width() < 8 && page.input().size() > 1L << 32) {
      throw variant(page, "of over 4 GiB whose tiles have 32-bit offsets");
    }
    return numbers;
  }

  Source source(ImageInfo info, List<Source> levels) {
    return sources.apply(info, levels);
  }

  boolean isReductionOf(NdpiLevel full) {
    return type == full.type
        && shape.c() == full.shape.c()
        && shape.fitsIn(full.shape)
        && !shape.equals(full.shape);
  }

  /** An uncalibrated image of these pixels. */
  ImageInfo plain(String name) {
    ImageInfo info = ImageInfo.of(name, shape, type);
    return shape.c() == 3 ? info.withChannels(Channel.RGB).withKind(ImageInfo.Kind.RGB) : info;
  }
}
