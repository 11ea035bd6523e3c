package org.ziggurat.format.nd2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;

/** The frames of an ND2 that is made of chunks. A pixel's channels lie together. */
record ModernNd2(
    StoragePath path,
    Nd2Chunks chunks,
    int count,
    Coords shape,
    SampleLayout samples,
    FrameEncoding encoding)
    implements Nd2Contents.Frames {

  static Nd2Contents read(BinaryInput file, DatasetBuilder builder) {
    Nd2Chunks chunks = new Nd2Chunks(file, builder);
    Clx attributes = chunks.tree("ImageAttributes", "!");
    if (attributes.isEmpty()) {
      throw file.damaged("it does not state its size");
    }
    Coords shape =
        new Coords(
            1,
            attributes.whole("uiComp"),
            1,
            attributes.whole("uiHeight"),
            attributes.whole("uiWidth"));
    Limits.checkShape(file.path(), shape);
    VoxelType type = typeOf(attributes, file);
    long rowBytes = attributes.whole("uiWidthBytes");
    if (rowBytes < shape.x() * shape.c() * type.bytes() || rowBytes >= 1L << 32) {
      throw file.damaged("its rows have " + rowBytes + " bytes for " + shape.x() + " pixels");
    }
    // Only this tells a colour camera's three samples from three channels.
    Supplier<Clx> first = () -> chunks.tree("ImageMetadataSeq", "|0!");
    Clx picture = shape.c() < 3 ? optional(file, first, Clx.ABSENT, builder) : first.get();
    SampleLayout samples =
        SampleLayout.interleaved(
            order(picture, (int) shape.c()), (int) shape.c(), shape.y(), rowBytes, type.bytes());
    ModernNd2 frames =
        new ModernNd2(
            file.path(), chunks, chunks.frames(), shape, samples, encodingOf(attributes, file));
    frames.requireWholeFrames();
    long stated = attributes.whole("uiSequenceCount");
    if (stated > frames.count) {
      builder.note(
          "The file counts %d frames, but the last %d of them are missing."
              .formatted(stated, stated - frames.count));
    } else if (stated > 0 && stated < frames.count) {
      builder.note(
          "The file counts %d frames, so the %d after those are left out."
              .formatted(stated, frames.count - stated));
      frames = new ModernNd2(file.path(), chunks, (int) stated, shape, samples, frames.encoding);
    }
    return new Nd2Contents(
        shape,
        type,
        frames,
        picture,
        optional(file, () -> chunks.tree("ImageCalibration", "|0!"), Clx.ABSENT, builder),
        chunks.tree("ImageMetadata", "!"),
        optional(file, () -> chunks.tree("CustomDataVar|LUTDataV1_0", "!"), Clx.ABSENT, builder),
        optional(file, () -> chunks.tree("ImageTextInfo", "!"), Clx.ABSENT, builder),
        optional(file, () -> columns(chunks), Map.of(), builder));
  }

  /** Metadata that the image can do without. */
  static <T> T optional(BinaryInput file, Supplier<T> reader, T absent, DatasetBuilder builder) {
    Optional<T> read = file.unlessDamaged(reader);
    if (read.isEmpty()) {
      builder.note("Some of the file's metadata is damaged, and is left out.");
    }
    return read.orElse(absent);
  }

  private static VoxelType typeOf(Clx attributes, BinaryInput file) {
    long bits = attributes.whole("uiBpcInMemory");
    long kind = attributes.whole("ePixelType");
    if (bits == 8 || bits == 16) {
      return bits == 8 ? VoxelType.UINT8 : VoxelType.UINT16;
    }
    if (bits == 32 && kind <= 2) {
      return kind == 1 ? VoxelType.UINT32 : VoxelType.FLOAT32;
    }
    throw ZigguratException.unsupported(file.path(), bits + "-bit pixels of type " + kind);
  }

  private static FrameEncoding encodingOf(Clx attributes, BinaryInput file) {
    double code = attributes.number("eCompression");
    if (code == 0) {
      return FrameEncoding.ZLIB;
    }
    if (code == 2 || Double.isNaN(code)) {
      return FrameEncoding.UNCOMPRESSED;
    }
    throw ZigguratException.unsupported(
        file.path(), code == 1 ? "Nikon's lossy compression" : "compression " + (long) code);
  }

  /** Each channel's place in a pixel. Colour is stored as blue, green, red. */
  private static List<Integer> order(Clx picture, int channels) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, channels).boxed().toList());
    int first = 0;
    for (Clx plane : Nd2Contents.planes(picture, channels)) {
      if (Nd2Contents.channelsOf(plane) == 3) {
        Collections.swap(order, first, first + 2);
      }
      first += (int) Nd2Contents.channelsOf(plane);
    }
    return order;
  }

  /** Deflate expands at most about a thousandfold. */
  private void requireWholeFrames() {
    long least = FrameEncoding.TIME_BYTES + samples.bytes() / (encoding.isRaw() ? 1 : 1100);
    for (int frame = 0; frame < count; frame++) {
      if (has(frame) && chunks.length(frame) < least) {
        throw ZigguratException.damaged(path, "frame " + frame + " is too short for its pixels");
      }
    }
  }

  private static Map<Column, double[]> columns(Nd2Chunks chunks) {
    Map<Column, double[]> columns = new EnumMap<>(Column.class);
    columns.put(
        Column.TIME, Arrays.stream(chunks.column("AcqTimesCache")).map(ms -> ms / 1e3).toArray());
    columns.put(Column.POSITION_X, chunks.column("X"));
    columns.put(Column.POSITION_Y, chunks.column("Y"));
    // Z is the sum of the focus drives, and is absent from some files that have only one.
    Stream.of("Z", "Z1", "Z2")
        .map(chunks::column)
        .filter(values -> values.length > 0)
        .findFirst()
        .ifPresent(values -> columns.put(Column.POSITION_Z, values));
    return columns;
  }

  @Override
  public boolean has(int frame) {
    return frame < count && chunks.position(frame) != 0;
  }

  @Override
  public int piecesEach() {
    return 1;
  }

  @Override
  public Piece piece(int frame, int part, Coords corner) {
    return new Piece(
        Box.at(corner, shape),
        samples,
        path,
        chunks.position(frame),
        chunks.length(frame),
        encoding);
  }
}
