package org.ziggurat.format.nd2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;

/** Where the chunks of a modern ND2 lie, by the map at its end or else by a walk through it. */
final class Nd2Chunks {
  static final String FRAME = "ImageDataSeq|";

  private static final long MAGIC = 0x0ABECEDA;
  private static final int HEADER_BYTES = 16;
  private static final int LONGEST_NAME = 128;

  /** Chunks start at multiples of this. */
  private static final int PAGE = 4096;

  private static final String MAP = "ND2 FILEMAP SIGNATURE NAME 0001!";
  private static final String MAP_END = "ND2 CHUNK MAP SIGNATURE 0000001!";

  private final BinaryInput file;
  private final Map<String, Long> named = new HashMap<>();

  /** By frame; a position of 0 stands for one that is absent. */
  private long[] positions = new long[0];

  private long[] lengths = new long[0];
  private int frames;

  /** A chunk's name, and where its data lies. */
  record Header(String name, long start, long length) {
    /** Null if no chunk starts here. Its data may run past the file's end. */
    static @Nullable Header at(BinaryInput file, long position) {
      if (!file.holds(position, HEADER_BYTES) || file.number(position, 4) != MAGIC) {
        return null;
      }
      long nameBytes = file.number(position + 4, 4);
      long name = position + HEADER_BYTES;
      return file.holds(name, nameBytes)
          ? new Header(
              file.text(name, Math.min(nameBytes, LONGEST_NAME), ISO_8859_1, "chunk's name"),
              name + nameBytes,
              file.number(position + 8, 8))
          : null;
    }
  }

  Nd2Chunks(BinaryInput file, DatasetBuilder builder) {
    this.file = file;
    Header map = Header.at(file, file.number(file.size() - 8, 8));
    if (map != null && map.name.startsWith(MAP) && file.holds(map.start, map.length)) {
      file.parse(map.start, map.length, "index", this::readMap);
    } else {
      builder.cutShort(file.path(), "it ends without its index, as after a crash");
      walk();
    }
  }

  private Nd2Chunks readMap(ByteBuffer map) {
    while (true) {
      StringBuilder letters = new StringBuilder();
      char letter;
      do {
        letter = (char) Byte.toUnsignedInt(map.get());
        letters.append(letter);
      } while (letter != '!');
      String name = letters.toString();
      if (name.equals(MAP_END)) {
        return this;
      }
      add(name, map.getLong(), map.getLong());
    }
  }

  /** Of two chunks of one name, the later was written to replace the earlier. */
  private void walk() {
    for (long position = 0; position < file.size(); ) {
      Header chunk = Header.at(file, position);
      if (chunk == null) {
        position += PAGE - position % PAGE;
      } else if (file.holds(chunk.start, chunk.length)) {
        add(chunk.name.substring(0, chunk.name.indexOf('!') + 1), position, chunk.length);
        position = chunk.start + chunk.length;
      } else {
        return;
      }
    }
  }

  private void add(String name, long position, long length) {
    if (!name.startsWith(FRAME)) {
      // Other series of chunks have a member for each frame, of which only the first is used.
      if (!name.contains("Seq") || name.endsWith("|0!")) {
        named.put(name, position);
        Limits.checkCount(file.path(), named.size());
      }
      return;
    }
    int frame = frameNumber(name);
    if (position == 0) {
      return;
    }
    if (!file.holds(position, length)) {
      throw file.damaged("its index puts frame " + frame + " past its end");
    }
    Limits.checkPieces(file.path(), frame + 1L);
    if (frame >= positions.length) {
      positions = Arrays.copyOf(positions, frame + frame / 2 + 1);
      lengths = Arrays.copyOf(lengths, positions.length);
    }
    positions[frame] = position;
    lengths[frame] = length;
    frames = Math.max(frames, frame + 1);
  }

  private int frameNumber(String name) {
    String digits = name.substring(FRAME.length(), name.length() - 1);
    if (digits.isEmpty() || digits.length() > 9 || !digits.chars().allMatch(Character::isDigit)) {
      throw file.damaged("its index has a frame without a number");
    }
    return Integer.parseInt(digits);
  }

  /** One more than the number of the last frame. */
  int frames() {
    return frames;
  }

  long position(int frame) {
    return positions[frame];
  }

  long length(int frame) {
    return lengths[frame];
  }

  Optional<Header> find(String name) {
    Long position = named.get(name);
    if (position == null) {
      return Optional.empty();
    }
    Header chunk = Header.at(file, position);
    if (chunk == null || !chunk.name.startsWith(name)) {
      throw file.damaged("its chunk " + name + " is not where its index says");
    }
    return Optional.of(chunk);
  }

  /** The metadata in a chunk, whose name has {@code LV} between its two parts if it is binary. */
  Clx tree(String name, String ending) {
    return find(name + "LV" + ending)
        .or(() -> find(name + ending))
        .map(chunk -> file.parse(chunk.start, chunk.length, "metadata", this::tree))
        .orElse(Clx.ABSENT);
  }

  private Clx tree(ByteBuffer bytes) {
    return bytes.hasRemaining() && bytes.get(0) == '<'
        ? Clx.ofXml(UTF_8.decode(bytes).toString().replace('\0', ' '), file.path())
        : BinaryClx.parse(bytes, file.path());
  }

  /** One number for each frame, or for the first few; none if the chunk is absent or all zeros. */
  double[] column(String name) {
    Header chunk = find("CustomData|" + name + "!").orElse(null);
    if (chunk == null) {
      return new double[0];
    }
    double[] values = new double[Math.clamp(chunk.length / 8, 0, frames)];
    file.metadata(chunk.start, 8L * values.length, "metadata").asDoubleBuffer().get(values);
    return Arrays.stream(values).allMatch(value -> value == 0) ? new double[0] : values;
  }
}
