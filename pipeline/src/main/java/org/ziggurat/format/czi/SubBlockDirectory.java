package org.ziggurat.format.czi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/** Reads the directory of sub-blocks. */
final class SubBlockDirectory {
  static final int ENTRY_BYTES = 32;
  static final int DIMENSION_BYTES = 20;

  /** The axes of an image, then the tile, the scene and {@link SubBlock.Scene#FURTHER_AXES}. */
  private static final String DIMENSIONS = "TCZYXMSBVRIH";

  private static final int TILE = 5;
  private static final int SCENE = 6;
  private static final int FIRST_ENTRY = 128;
  private static final int SCHEMA = 'D' | 'V' << 8;

  private final BinaryInput file;
  private final IntFunction<CziPart> parts;

  // Entries that are alike share these, which keeps a long directory small and quick to group.
  private final Map<List<Object>, SubBlockEncoding> encodings = new HashMap<>();
  private final Map<List<Integer>, SubBlock.Scene> scenes = new HashMap<>();

  private long channelsLaidOut;

  private SubBlockDirectory(BinaryInput file, IntFunction<CziPart> parts) {
    this.file = file;
    this.parts = parts;
  }

  /** The entries in order. {@code parts} gives the file that has a number. */
  static List<SubBlock> read(BinaryInput file, CziHeader header, IntFunction<CziPart> parts) {
    return header.parse(
        file,
        header.directory(),
        "ZISRAWDIRECTORY",
        "directory",
        new SubBlockDirectory(file, parts)::readAll);
  }

  private List<SubBlock> readAll(ByteBuffer body) {
    int count = body.getInt(0);
    if (count < 0 || count > body.limit() / ENTRY_BYTES) {
      throw file.damaged("its directory is cut short");
    }
    Limits.checkPieces(file.path(), count);
    List<SubBlock> blocks = new ArrayList<>(count);
    for (int at = FIRST_ENTRY; blocks.size() < count; ) {
      int dimensions = body.getInt(at + 28);
      if (body.getShort(at) != SCHEMA || dimensions < 2 || dimensions > 64) {
        throw file.damaged("entry " + blocks.size() + " of its directory is corrupt");
      }
      blocks.add(readEntry(body, at, dimensions));
      at += ENTRY_BYTES + DIMENSION_BYTES * dimensions;
    }
    return blocks;
  }

  private SubBlock readEntry(ByteBuffer body, int entry, int dimensions) {
    int[] starts = new int[DIMENSIONS.length()];
    int[] sizes = {1, 1, 1, 0, 0};
    int[] stored = sizes.clone();
    List<Axis> planeOrder = new ArrayList<>(0);
    starts[SCENE] = SubBlock.Scene.UNSTATED;
    for (int i = 0; i < dimensions; i++) {
      int at = entry + ENTRY_BYTES + DIMENSION_BYTES * i;
      int dimension = DIMENSIONS.indexOf(body.getInt(at));
      int size = body.getInt(at + 8);
      if (dimension < 0 || (dimension > TILE && size > 1)) {
        throw ZigguratException.unsupported(
            file.path(), "sub-blocks that extend along other dimensions than X, Y, Z, C and T");
      }
      starts[dimension] = body.getInt(at + 4);
      if (dimension < TILE && (size != 1 || dimension >= Axis.Y.ordinal())) {
        sizes[dimension] = size;
        stored[dimension] = body.getInt(at + 16) == 0 ? size : body.getInt(at + 16);
        if (dimension < Axis.Y.ordinal()) {
          planeOrder.add(Axis.ALL.get(dimension));
        }
      }
    }
    if (sizes[3] < 1 || sizes[4] < 1 || !Arrays.equals(sizes, 0, 3, stored, 0, 3)) {
      throw file.damaged("its directory gives a sub-block an impossible size");
    }
    Coords shape = new Coords(stored[0], stored[1], stored[2], stored[3], stored[4]);
    CziPart part = parts.apply(body.getInt(entry + 14));
    return new SubBlock(
        part,
        part.register(body.getLong(entry + 6)),
        encoding(body.getInt(entry + 2), body.getInt(entry + 18), shape, planeOrder),
        body.get(entry + 22) != 0,
        scene(starts),
        starts[TILE],
        starts[0],
        starts[1],
        starts[2],
        starts[4],
        starts[3],
        sizes[4],
        sizes[3]);
  }

  private SubBlockEncoding encoding(int type, int compression, Coords shape, List<Axis> order) {
    return encodings.computeIfAbsent(
        List.of(type, compression, shape, order),
        _ -> {
          channelsLaidOut += shape.c();
          Limits.checkPieces(file.path(), channelsLaidOut);
          CziPixelType pixels = CziPixelType.of(type, file.path());
          return SubBlockEncoding.of(file.path(), pixels, compression, shape, order);
        });
  }

  private SubBlock.Scene scene(int[] s) {
    return scenes.computeIfAbsent(
        List.of(s[SCENE], s[7], s[8], s[9], s[10], s[11]),
        all -> new SubBlock.Scene(all.getFirst(), all.subList(1, all.size())));
  }
}
