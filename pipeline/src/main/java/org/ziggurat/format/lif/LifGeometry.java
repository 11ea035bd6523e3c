package org.ziggurat.format.lif;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.xml.XmlElement;

/**
 * How one tile's stored axes become t, c, z, y and x. Wavelengths are folded into c, and the pages
 * of a line scan into t. Any other axis but the tiles' makes images of its own.
 */
final class LifGeometry {
  private final Map<Integer, LifDimension> dimensions;
  private final List<StoredChannel> channels;
  private final VoxelType type;
  private final SampleLayout layout;
  private final Coords shape;

  private final List<LifDimension> pages;
  private final List<Group> groups = new ArrayList<>();

  /**
   * The channels of one page that share their rows.
   *
   * @param start its offset from the page's
   */
  private record Group(Box place, long start, SampleLayout samples) {}

  /**
   * A detector's channel, or one colour of a camera's.
   *
   * @param index its place in the XML
   * @param tag 1 to 3 for red, green and blue
   */
  record StoredChannel(int index, XmlElement description, long offset, int tag) {}

  /** One geometry for each type of sample among an image's channels, which is nearly always one. */
  static List<LifGeometry> of(LifElement element, Object file) {
    XmlElement description = element.data().child("ImageDescription");
    Map<Integer, LifDimension> dimensions = new LinkedHashMap<>();
    for (XmlElement each : description.child("Dimensions").all("DimensionDescription")) {
      LifDimension dimension = LifDimension.of(each, file);
      if (dimension.count() > 1 || dimension.id() <= LifDimension.T) {
        if (dimensions.put(dimension.id(), dimension) != null || dimensions.size() > 16) {
          throw ZigguratException.damaged(file, element.name() + " states an axis twice");
        }
      }
    }
    List<XmlElement> all = description.child("Channels").all("ChannelDescription");
    if (all.isEmpty() || dimensions.isEmpty()) {
      throw ZigguratException.damaged(file, element.name() + " states no channels or no axes");
    }
    Map<Integer, List<StoredChannel>> byType = new LinkedHashMap<>();
    for (int index = 0; index < all.size(); index++) {
      XmlElement each = all.get(index);
      LifDimension.requireWholeBytes(each, file);
      long offset = LifDimension.whole(each, "BytesInc", file);
      byType
          .computeIfAbsent(signedBytes(each, file), _ -> new ArrayList<>())
          .add(new StoredChannel(index, each, offset, (int) LifElement.number(each, "ChannelTag")));
    }
    List<LifGeometry> geometries = new ArrayList<>();
    byType.forEach(
        (bytes, channels) ->
            geometries.add(new LifGeometry(file, dimensions, inOrder(channels), bytes)));
    return geometries;
  }

  /** The bytes of a sample, negated if it is a float. */
  private static int signedBytes(XmlElement channel, Object file) {
    long bits = LifDimension.whole(channel, "Resolution", file);
    boolean isFloat = LifElement.number(channel, "DataType") == 1;
    long bytes = Math.ceilDiv(bits, 8);
    if (Long.bitCount(bytes) != 1
        || bytes > 8
        || (isFloat && bits % 16 != 0)
        || LifElement.number(channel, "DataType") > 1) {
      throw ZigguratException.unsupported(
          file, bits + "-bit samples of type " + channel.attribute("DataType"));
    }
    return (int) (isFloat ? -bytes : bytes);
  }

  /** As they are stored, but with each camera's colours as red, green, blue. */
  private static List<StoredChannel> inOrder(List<StoredChannel> channels) {
    channels.sort(Comparator.comparingLong(StoredChannel::offset));
    for (int first = 0; first + 3 <= channels.size(); first++) {
      List<StoredChannel> three = channels.subList(first, first + 3);
      if (three.stream().map(StoredChannel::tag).sorted().toList().equals(List.of(1, 2, 3))) {
        three.sort(Comparator.comparingInt(StoredChannel::tag));
        first += 2;
      }
    }
    return channels;
  }

  private LifGeometry(
      Object file,
      Map<Integer, LifDimension> dimensions,
      List<StoredChannel> channels,
      int signedBytes) {
    this.dimensions = dimensions;
    this.channels = channels;
    int bytes = Math.abs(signedBytes);
    type =
        switch (signedBytes) {
          case 1 -> VoxelType.UINT8;
          case 2 -> VoxelType.UINT16;
          case 4 -> VoxelType.UINT32;
          case 8 -> VoxelType.UINT64;
          case -8 -> VoxelType.FLOAT64;
          default -> VoxelType.FLOAT32;
        };
    requireNoSharedBytes(file, bytes);
    Limits.checkChannels(file, channels.size() * count(wavelengths()));
    List<Long> offsets = new ArrayList<>();
    for (StoredChannel channel : channels) {
      for (long index = 0; index < count(wavelengths()); index++) {
        offsets.add(channel.offset + offset(wavelengths(), index));
      }
    }
    Coords page = Coords.of(axis -> axis == Axis.C ? offsets.size() : get(axis).count());
    pages = present(LifDimension.XT_PAGES, LifDimension.T_PAGES);
    shape = page.with(Axis.T, page.t() * count(pages));
    Limits.checkShape(file, shape);
    Coords steps = Coords.of(axis -> axis == Axis.C ? 0 : get(axis).stride());
    layout = new SampleLayout(offsets, steps.with(Axis.X, Math.max(steps.x(), bytes)), bytes, 0);
    long row = Math.max(steps.y(), steps.x());
    for (int first = 0, end = 1; end <= offsets.size(); end++) {
      if (end == offsets.size() || Math.abs(offsets.get(end) - offsets.get(first)) >= row) {
        Box place = Box.of(page).with(Axis.C, first, end);
        groups.add(new Group(place, layout.start(place), layout.of(place)));
        first = end;
      }
    }
  }

  /** Each axis must step over all the faster ones. This also bounds every product of counts. */
  private void requireNoSharedBytes(Object file, int bytes) {
    long span = bytes;
    for (LifDimension dimension :
        dimensions.values().stream()
            .sorted(Comparator.comparingLong(LifDimension::stride))
            .toList()) {
      if (dimension.count() > 1 && dimension.stride() < span) {
        throw ZigguratException.damaged(file, "the axes of one of its images overlap");
      }
      span += (dimension.count() - 1) * dimension.stride();
    }
    Limits.checkChannels(file, Math.max(channels.size(), count(wavelengths())));
    if (IntStream.range(0, channels.size())
            .mapToLong(c -> channels.get(c).offset)
            .distinct()
            .count()
        < channels.size()) {
      throw ZigguratException.damaged(file, "the channels of one of its images overlap");
    }
  }

  LifDimension get(int id) {
    LifDimension stated = dimensions.get(id);
    return stated == null ? LifDimension.absent(id) : stated;
  }

  LifDimension get(Axis axis) {
    return get(
        switch (axis) {
          case T -> LifDimension.T;
          case Z -> LifDimension.Z;
          case Y -> LifDimension.Y;
          case X -> LifDimension.X;
          case C -> throw new IllegalArgumentException("Channels are no dimension");
        });
  }

  /** The axes that are folded into c, fastest first. */
  List<LifDimension> wavelengths() {
    return present(LifDimension.EMISSION, LifDimension.EXCITATION);
  }

  /** The axes each of whose elements is an image. */
  List<LifDimension> others() {
    return dimensions.values().stream()
        .filter(each -> each.count() > 1)
        .filter(
            each ->
                each.id() < LifDimension.X
                    || each.id() == LifDimension.ROTATION
                    || each.id() > LifDimension.TILE)
        .toList();
  }

  private List<LifDimension> present(int... ids) {
    return IntStream.of(ids).mapToObj(this::get).filter(each -> each.count() > 1).toList();
  }

  static long count(List<LifDimension> folded) {
    long count = 1;
    for (LifDimension dimension : folded) {
      count *= dimension.count();
    }
    return count;
  }

  /** The offset of an index that runs through some axes, the first of them fastest. */
  static long offset(List<LifDimension> folded, long index) {
    long offset = 0;
    long rest = index;
    for (LifDimension dimension : folded) {
      offset += rest % dimension.count() * dimension.stride();
      rest /= dimension.count();
    }
    return offset;
  }

  List<StoredChannel> channels() {
    return channels;
  }

  Coords shape() {
    return shape;
  }

  VoxelType type() {
    return type;
  }

  /** The bytes of what the microscope took at once: the two fastest axes. */
  long frameBytes() {
    return dimensions.values().stream()
        .filter(each -> each.count() > 1)
        .sorted(Comparator.comparingLong(LifDimension::stride))
        .limit(2)
        .mapToLong(each -> each.count() * each.stride())
        .max()
        .orElse(0);
  }

  /** Where a plane starts, from the start of its tile. */
  long offsetOf(Coords plane) {
    long each = get(LifDimension.T).count();
    return layout.channels().get((int) plane.c())
        + plane.z() * layout.steps().z()
        + plane.t() % each * layout.steps().t()
        + offset(pages, plane.t() / each);
  }

  /** Adds the pieces of the tile that starts at {@code base} in the block. */
  void addPieces(LifMemory memory, long base, Coords corner, List<Piece> pieces) {
    long each = shape.t() / count(pages);
    for (long page = 0; page * each < shape.t(); page++) {
      Coords first = corner.plus(new Coords(page * each, 0, 0, 0, 0));
      for (Group group : groups) {
        memory.addPieces(
            group.samples,
            base + offset(pages, page) + group.start,
            group.place.translate(first),
            pieces);
      }
    }
  }
}
