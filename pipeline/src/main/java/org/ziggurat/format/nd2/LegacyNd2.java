package org.ziggurat.format.nd2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.VoxelType;

/**
 * An ND2 that is made of JPEG 2000 boxes: a codestream for each plane of each frame, XML, and at
 * the end a map of them all. Boxes are big-endian, but the map's offsets are not.
 */
final class LegacyNd2 implements Nd2Contents.Frames {
  private static final String MAP_SIGNATURE = "LABORATORY IMAGING ND BOX MAP 00";
  private static final int TAIL_BYTES = 40;

  /** Each frame's time and position take an XML document, so only this many are read. */
  private static final int MOST_DESCRIBED_FRAMES = 2000;

  private final BinaryInput file;
  private final PieceEncoding encoding = new CodestreamEncoding();

  /** The offsets of boxes: of XML by its tag, and of the others by their type. */
  private final Map<String, List<Long>> boxes = new HashMap<>();

  private final long[] starts;
  private final VoxelType type;
  private final Coords plane;
  private final SampleLayout samples;
  private final Clx picture;
  private final int planes;

  static boolean hasMap(BinaryInput file) {
    return file.size() > TAIL_BYTES
        && file.text(file.size() - TAIL_BYTES, 32, ISO_8859_1, "index").equals(MAP_SIGNATURE);
  }

  LegacyNd2(BinaryInput file) {
    this.file = file;
    long distance = file.number(file.size() - 8, 8);
    starts = file.parse(file.size() - distance, distance, "index", this::readMap);
    long header =
        all("jp2h").stream()
            .findFirst()
            .flatMap(box -> contentOf(file, box, "jp2h"))
            .flatMap(content -> contentOf(file, content.position(), "ihdr"))
            .orElseThrow(() -> file.damaged("it does not state its size"))
            .position();
    ByteBuffer size = file.bytes(header, 11).order(ByteOrder.BIG_ENDIAN);
    plane = new Coords(1, size.getChar(8), 1, size.getInt(0), size.getInt(4));
    Limits.checkShape(file.path(), plane);
    int bits = Byte.toUnsignedInt(size.get(10)) + 1;
    if (bits > 16) {
      throw ZigguratException.unsupported(file.path(), "JPEG 2000 that is signed or over 16 bits");
    }
    type = bits > 8 ? VoxelType.UINT16 : VoxelType.UINT8;
    samples = SampleLayout.planar(plane.c(), plane.y(), plane.x(), type.bytes());
    picture = xml("VIMD", 0);
    planes = Math.max(1, Nd2Contents.planes(picture).size());
    int described = all("VCAL").size();
    if (all("jp2c").size() != (long) (described > 1 ? described : count()) * planes) {
      throw file.damaged("its pictures do not make whole frames");
    }
  }

  /** Returns every box's offset, in order. */
  private long[] readMap(ByteBuffer map) {
    long count = Integer.toUnsignedLong(map.order(ByteOrder.BIG_ENDIAN).getInt());
    Limits.checkPieces(file.path(), count);
    map.order(ByteOrder.LITTLE_ENDIAN);
    byte[] names = new byte[8];
    for (long i = 0; i < count; i++) {
      map.get(names);
      String kind = new String(names, 0, 4, ISO_8859_1);
      String key = kind.equals("xml ") ? new String(names, 4, 4, ISO_8859_1) : kind;
      long offset = map.getLong();
      file.require(offset, 8);
      boolean isOtherPicture =
          key.equals("jp2c") && !new String(names, ISO_8859_1).endsWith("LUNK");
      boxes.computeIfAbsent(isOtherPicture ? "" : key, _ -> new ArrayList<>()).add(offset);
    }
    return boxes.values().stream()
        .flatMap(List::stream)
        .mapToLong(at -> at)
        .sorted()
        .distinct()
        .toArray();
  }

  /** What a box holds; nothing if no box of this type starts here. */
  static Optional<PieceEncoding.Range> contentOf(BinaryInput file, long box, String type) {
    long length = Integer.toUnsignedLong(Integer.reverseBytes((int) file.number(box, 4)));
    if (!file.text(box + 4, 4, ISO_8859_1, "box").equals(type)) {
      return Optional.empty();
    }
    return Optional.of(
        length == 1
            ? new PieceEncoding.Range(box + 16, Long.reverseBytes(file.number(box + 8, 8)) - 16)
            : new PieceEncoding.Range(box + 8, length - 8));
  }

  private List<Long> all(String key) {
    return boxes.getOrDefault(key, List.of());
  }

  private Clx xml(String tag, int index) {
    if (index >= all(tag).size()) {
      return Clx.ABSENT;
    }
    PieceEncoding.Range text =
        contentOf(file, all(tag).get(index), "xml ")
            .orElseThrow(() -> file.damaged("its metadata is not where its index says"));
    return Clx.ofXml(file.text(text.position(), text.length(), UTF_8, "metadata"), file.path());
  }

  Nd2Contents contents(DatasetBuilder builder) {
    if (!Jpeg2000Decoder.isAvailable()) {
      throw Jpeg2000Decoder.loadingFailure()
          .orElseGet(
              () ->
                  ZigguratException.unsupported(
                      file.path(), "JPEG 2000 on a system with no OpenJPEG"));
    }
    Coords shape = plane.with(Axis.C, plane.c() * planes);
    Limits.checkShape(file.path(), shape);
    return new Nd2Contents(
        shape,
        type,
        this,
        picture,
        ModernNd2.optional(file, () -> xml("VCAL", 0), Clx.ABSENT, builder),
        all("AIM1").isEmpty() ? xml("AIMD", 0) : xml("AIM1", 0),
        Clx.ABSENT,
        ModernNd2.optional(file, () -> xml("TINF", 0), Clx.ABSENT, builder),
        ModernNd2.optional(file, this::columns, Map.of(), builder));
  }

  private Map<Column, double[]> columns() {
    int count = Math.min(all("VIMD").size(), MOST_DESCRIBED_FRAMES);
    Map<Column, double[]> columns = new EnumMap<>(Column.class);
    Map<Column, ToDoubleFunction<Clx>> readers =
        Map.of(
            Column.TIME, frame -> frame.number("dTimeMSec") / 1e3,
            Column.POSITION_X, frame -> frame.number("dXPos"),
            Column.POSITION_Y, frame -> frame.number("dYPos"),
            Column.POSITION_Z, frame -> frame.number("dZPos"));
    for (int index = 0; index < count; index++) {
      Clx frame = xml("VIMD", index);
      for (Map.Entry<Column, ToDoubleFunction<Clx>> reader : readers.entrySet()) {
        columns.computeIfAbsent(reader.getKey(), _ -> new double[count])[index] =
            reader.getValue().applyAsDouble(frame);
      }
    }
    return columns;
  }

  @Override
  public int count() {
    return all("jp2c").size() / planes;
  }

  @Override
  public boolean has(int frame) {
    return frame < count();
  }

  @Override
  public int piecesEach() {
    return planes;
  }

  @Override
  public Piece piece(int frame, int part, Coords corner) {
    long box = all("jp2c").get(frame * planes + part);
    int next = Arrays.binarySearch(starts, box) + 1;
    long end = next < starts.length ? starts[next] : file.size();
    Box place = Box.at(corner.with(Axis.C, part * plane.c()), plane);
    return new Piece(place, samples, file.path(), box, end - box, encoding);
  }
}
