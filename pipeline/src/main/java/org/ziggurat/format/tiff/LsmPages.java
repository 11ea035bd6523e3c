package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/**
 * The strips of an LSM's pages, without its thumbnails. These are no valid TIFF: the lengths of
 * compressed strips may be those before compression, and offsets past 4 GiB lose their high bits.
 * The pages run through z, then t, and then the images.
 */
final class LsmPages {
  private static final long WRAP = 1L << 32;

  private final LsmInfo lsm;
  private final BinaryInput input;
  private final Coords shape;
  private final Axis rowAxis;
  private final VoxelType type;
  private final int images;

  /** The pages of one image along t and z. */
  private final Coords grid;

  /** The voxels of a strip, and how many strips a page has along c and down its rows. */
  private final Coords strip;

  private final Coords strips;

  /** More than 1 if a pixel's channels lie together. */
  private final int pixelSamples;

  private final PieceEncoding encoding;
  private final List<long[]> offsets = new ArrayList<>();
  private final List<long[]> lengths = new ArrayList<>();

  /** Where all strips start, in rising order, and then where the file ends. */
  private final long[] boundaries;

  LsmPages(TiffFile file, LsmInfo lsm) {
    this.lsm = lsm;
    input = file.input();
    Ifd first = file.first();
    shape = lsm.shape();
    rowAxis = lsm.rowAxis();
    images = (int) (lsm.positions() * lsm.tiles());
    Coords planes = Coords.ONES.with(Axis.T, shape.t()).with(Axis.Z, shape.z()).with(rowAxis, 1);
    grid = PageStack.grid(planes.t(), 1, planes.z(), file.path());
    long samples = first.number(Tag.SAMPLES_PER_PIXEL, 1);
    if (samples < shape.c() || samples > 65_535 || (rowAxis != Axis.Y && shape.y() > 1)) {
      throw lsm.variant("whose pages do not have the size that it states");
    }
    type = type(first);
    pixelSamples = first.number(Tag.PLANAR_CONFIGURATION, 1) == 2 ? 1 : (int) samples;
    long height = shape.get(rowAxis);
    long rows = first.number(Tag.ROWS_PER_STRIP, 0);
    strip =
        new Coords(1, pixelSamples > 1 ? shape.c() : 1, 1, 1, shape.x())
            .with(rowAxis, rows > 0 ? Math.min(rows, height) : height);
    strips =
        Coords.ONES
            .with(Axis.C, shape.c() / strip.c())
            .with(rowAxis, Math.ceilDiv(height, strip.get(rowAxis)));
    Limits.checkPieces(file.path(), strips.volume());
    Limits.checkPieces(file.path(), images * grid.volume() * strips.volume());
    encoding = encoding(first);
    file.forEachIfd(page -> add(page, first));
    if (offsets.size() > images * grid.volume()) {
      throw lsm.variant(
          "with more pages than its positions, tiles, time points and planes explain");
    }
    if (offsets.size() < images * grid.volume() && images > 1) {
      throw input.damaged("it lacks some of its pages");
    }
    if (input.size() > WRAP) {
      unwrap();
    }
    boundaries =
        LongStream.concat(
                offsets.stream().flatMapToLong(Arrays::stream), LongStream.of(input.size()))
            .sorted()
            .distinct()
            .toArray();
  }

  /** Two depths fit in their tag's entry, but old files have an offset there all the same. */
  private VoxelType type(Ifd first) {
    TagValues field = first.field(Tag.BITS_PER_SAMPLE);
    if (field == null) {
      throw input.damaged("its pages state no bit depth");
    }
    long position = field.position();
    if (field.count() == 2
        && field.width() == 2
        && !List.of(8L, 16L, 32L).contains(first.number(field, 1))) {
      position = input.number(position, 4);
    }
    long bits = input.number(position, field.width());
    for (long c = 1; c < Math.min(field.count(), shape.c()); c++) {
      if (input.number(position + c * field.width(), field.width()) != bits) {
        throw lsm.variant("whose channels have different bit depths");
      }
    }
    return switch ((int) bits) {
      case 8 -> VoxelType.UINT8;
      case 16 -> VoxelType.UINT16;
      case 32 -> VoxelType.FLOAT32;
      default -> throw lsm.variant("of " + bits + "-bit samples");
    };
  }

  private PieceEncoding encoding(Ifd first) {
    long compression = first.number(Tag.COMPRESSION, 1);
    long predictor = first.number(Tag.PREDICTOR, 1);
    if (compression == 1 && !first.has(Tag.TILE_WIDTH)) {
      return PieceEncoding.RAW;
    }
    if (compression == 5 && !first.has(Tag.TILE_WIDTH) && predictor <= Predictors.HORIZONTAL) {
      return new LsmLzw(predictor == Predictors.HORIZONTAL, pixelSamples);
    }
    throw lsm.variant("with an unusual layout of TIFF compression number " + compression);
  }

  private void add(Ifd page, Ifd first) {
    if ((page.number(Tag.SUBFILE_TYPE, 0) & 1) != 0) {
      return;
    }
    if (page.number(Tag.WIDTH, 0) != shape.x()
        || page.number(Tag.HEIGHT, 0) != shape.get(rowAxis)
        || IntStream.of(Tag.COMPRESSION, Tag.PREDICTOR, Tag.SAMPLES_PER_PIXEL, Tag.ROWS_PER_STRIP)
            .anyMatch(tag -> page.number(tag, 0) != first.number(tag, 0))) {
      throw lsm.variant("whose pages do not have the size that it states");
    }
    Limits.checkPieces(input.path(), offsets.size() * strips.volume());
    offsets.add(list(page, Tag.STRIP_OFFSETS));
    lengths.add(list(page, Tag.STRIP_BYTE_COUNTS));
  }

  private long[] list(Ifd page, int tag) {
    TagValues field = page.field(tag);
    if (field == null || field.count() < strips.volume()) {
      throw input.damaged("a page does not list the strips it needs");
    }
    return page.numbers(new TagValues(field.type(), strips.volume(), field.position()));
  }

  /**
   * Strips lie in the order of their acquisition, so an offset that falls has passed a multiple of
   * 4 GiB. A time point's positions are acquired together, unless the file has been saved anew.
   */
  private void unwrap() {
    int depth = (int) grid.z();
    int perImage = (int) grid.volume();
    IntUnaryOperator byTime =
        i -> i / depth % images * perImage + i / depth / images * depth + i % depth;
    for (IntUnaryOperator order : List.of(byTime, IntUnaryOperator.identity())) {
      long[][] unwrapped = new long[offsets.size()][];
      long last = 0;
      for (int i = 0; i < unwrapped.length; i++) {
        int page = order.applyAsInt(i);
        unwrapped[page] = offsets.get(page).clone();
        for (int s = 0; s < unwrapped[page].length && !isUnwritten(offsets.get(page)); s++) {
          last += Math.floorMod(unwrapped[page][s] - last, WRAP);
          unwrapped[page][s] = last;
        }
      }
      if (last < input.size()) {
        offsets.clear();
        offsets.addAll(List.of(unwrapped));
        return;
      }
    }
    throw input.damaged("its strips run past its end");
  }

  private static boolean isUnwritten(long[] offsets) {
    return Arrays.stream(offsets).allMatch(offset -> offset == 0);
  }

  VoxelType type() {
    return type;
  }

  /** How many of all the images' planes the acquisition did not reach. */
  long missingPlanes() {
    return (images * grid.volume() - offsets.stream().filter(page -> !isUnwritten(page)).count())
        * shape.c();
  }

  /** The strips of one image. */
  List<Piece> pieces(int image) {
    Coords pageShape = shape.floorDiv(grid);
    Map<Long, SampleLayout> layouts = new HashMap<>();
    List<Piece> pieces = new ArrayList<>();
    int first = image * (int) grid.volume();
    for (int page = first; page < Math.min(first + grid.volume(), offsets.size()); page++) {
      if (isUnwritten(offsets.get(page))) {
        continue;
      }
      long down = strips.get(rowAxis);
      for (int s = 0; s < strips.volume(); s++) {
        Coords index = Coords.ZEROS.with(Axis.C, s / down).with(rowAxis, s % down);
        Box place =
            Box.cell(index, strip)
                .intersect(Box.of(pageShape))
                .translate(grid.positionOf(page - first));
        SampleLayout samples = layouts.computeIfAbsent(place.shape().get(rowAxis), this::layout);
        long position = offsets.get(page)[s];
        pieces.add(
            new Piece(
                place,
                samples,
                input.path(),
                position,
                length(position, lengths.get(page)[s], samples.bytes()),
                encoding));
      }
    }
    return pieces;
  }

  private SampleLayout layout(long rows) {
    long pixelBytes = (long) pixelSamples * type.bytes();
    long rowBytes = shape.x() * pixelBytes;
    return new SampleLayout(
        LongStream.range(0, strip.c()).mapToObj(c -> c * type.bytes()).toList(),
        Coords.ZEROS.with(Axis.X, pixelBytes).with(Axis.Y, rowBytes).with(rowAxis, rowBytes),
        type.bytes(),
        rows * rowBytes);
  }

  /** A strip ends before the next begins, which also exposes a file that was cut to under 4 GiB. */
  private long length(long position, long stated, long decoded) {
    int next = Arrays.binarySearch(boundaries, position) + 1;
    long room = position == 0 || position >= input.size() ? 0 : boundaries[next] - position;
    // LZW takes at most 12 bits for a byte, and a few codes of its own.
    long length =
        encoding.isRaw() ? decoded : Math.min(room, stated == decoded ? 2 * decoded + 16 : stated);
    if (length > room
        || length < Math.ceilDiv(decoded, TiffCompression.LZW.bestRatio())
        || (encoding.isRaw() && stated != 0 && stated < decoded)) {
      throw input.damaged("the strip at byte " + position + " has no room for its pixels");
    }
    return length;
  }
}
