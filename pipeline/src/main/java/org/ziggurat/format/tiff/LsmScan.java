package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;

/**
 * A block of an LSM's scan information: the microscope's settings, as a tree. Each entry is a
 * number that names it, a type, a length and a value.
 */
record LsmScan(int id, Map<Integer, String> values, List<LsmScan> blocks) {
  static final LsmScan NONE = new LsmScan(0, Map.of(), List.of());

  private static final int BLOCK = 0;
  private static final int TEXT = 2;
  private static final int INTEGER = 4;
  private static final int REAL = 5;
  private static final int END_OF_BLOCK = -1;
  private static final int MOST_ENTRIES = 100_000;
  private static final int LONGEST_VALUE = 1 << 20;

  // Of the recording.
  private static final int OBJECTIVE = 0x10000004;
  private static final int ZOOM = 0x10000016;
  private static final int TRACKS = 0x20000000;

  // Of a track.
  private static final int TRACK_IS_ON = 0x40000006;
  private static final int DETECTORS = 0x60000000;
  private static final int LASER_LINES = 0x80000000;
  private static final int DATA_CHANNELS = 0xC0000000;

  // Of a detector, a laser line and a data channel.
  private static final int VOLTAGE = 0x70000003;
  private static final int GAIN = 0x70000005;
  private static final int OFFSET = 0x70000007;
  private static final int PINHOLE = 0x70000009;
  private static final int DETECTOR_NAME = 0x70000014;
  private static final int DYE = 0x70000026;
  private static final int WAVELENGTH = 0x90000003;
  private static final int LINE_IS_ON = 0x90000004;
  private static final int CHANNEL_NAME = 0xD0000001;

  /** The aperture in a name such as "Plan-Apochromat 63x/1.40 Oil DIC", and the word after it. */
  private static final Pattern APERTURE = Pattern.compile("[xX] ?/ ?([0-9][.,][0-9]+) *(\\p{L}*)");

  static LsmScan read(BinaryInput input, long start) {
    Deque<LsmScan> open = new ArrayDeque<>();
    long position = start;
    for (int count = 0; count < MOST_ENTRIES && open.size() < Limits.DEPTH; count++) {
      int id = (int) input.number(position, 4);
      long type = input.number(position + 4, 4);
      long length = input.number(position + 8, 4);
      position += 12;
      if (type == BLOCK && id != END_OF_BLOCK) {
        open.push(new LsmScan(id, new LinkedHashMap<>(), new ArrayList<>()));
      } else if (open.isEmpty() || length > LONGEST_VALUE) {
        break;
      } else if (id == END_OF_BLOCK) {
        LsmScan closed = open.pop();
        if (open.isEmpty()) {
          return closed;
        }
        open.element().blocks.add(closed);
      } else {
        open.element().values.put(id, value(input, position, (int) type, length));
        position += length;
      }
    }
    throw input.damaged("its scan information is corrupt");
  }

  private static String value(BinaryInput input, long position, int type, long length) {
    return switch (type) {
      case TEXT -> input.text(position, length, ISO_8859_1, "scan information");
      case INTEGER -> Integer.toString((int) input.number(position, 4));
      case REAL -> Double.toString(Double.longBitsToDouble(input.number(position, 8)));
      default -> "";
    };
  }

  private String text(int entry) {
    return values.getOrDefault(entry, "");
  }

  private double number(int entry) {
    return MetadataText.number(text(entry));
  }

  private List<LsmScan> list(int entry) {
    return blocks.stream()
        .filter(block -> block.id == entry)
        .flatMap(block -> block.blocks.stream())
        .toList();
  }

  /** The objective of a recording. */
  Optics optics() {
    String objective = text(OBJECTIVE);
    Optics optics =
        Optics.NONE
            .with(Term.OBJECTIVE_MODEL, objective)
            .with(Quantity.MAGNIFICATION, WholeSlides.magnification(objective));
    Matcher matcher = APERTURE.matcher(objective);
    if (!matcher.find()) {
      return optics;
    }
    String immersion =
        switch (matcher.group(2).toLowerCase(Locale.ROOT)) {
          case "oil" -> "Oil";
          case "w", "water" -> "Water";
          case "glyc" -> "Glycerol";
          case "imm" -> "Multi";
          default -> "";
        };
    return optics
        .with(Quantity.NUMERICAL_APERTURE, MetadataText.number(matcher.group(1)))
        .with(Term.IMMERSION, immersion);
  }

  /** The settings of each data channel of a recording's tracks that were on, in order. */
  List<Optics> channels() {
    List<Optics> channels = new ArrayList<>();
    for (LsmScan track : list(TRACKS)) {
      if (track.number(TRACK_IS_ON) == 0) {
        continue;
      }
      // Of several lines, nothing tells which excites which channel.
      List<LsmScan> lines =
          track.list(LASER_LINES).stream().filter(line -> line.number(LINE_IS_ON) != 0).toList();
      Optics shared =
          Optics.NONE
              .with(Quantity.DETECTOR_ZOOM, number(ZOOM))
              .with(
                  Quantity.EXCITATION_WAVELENGTH,
                  lines.size() == 1 ? lines.getFirst().number(WAVELENGTH) : Double.NaN);
      for (LsmScan channel : track.list(DATA_CHANNELS)) {
        LsmScan detector =
            track.list(DETECTORS).stream()
                .filter(each -> each.text(DETECTOR_NAME).equals(channel.text(CHANNEL_NAME)))
                .findFirst()
                .orElse(NONE);
        channels.add(
            shared
                .with(Quantity.DETECTOR_VOLTAGE, detector.number(VOLTAGE))
                .with(Quantity.DETECTOR_GAIN, detector.number(GAIN))
                .with(Quantity.DETECTOR_OFFSET, detector.number(OFFSET))
                .with(Quantity.PINHOLE_SIZE, detector.number(PINHOLE))
                .with(Term.FLUOROPHORE, detector.text(DYE)));
      }
    }
    return channels;
  }

  /** Adds every value, named by its block's place in the tree and its own number. */
  void listIn(Map<String, String> all, String path) {
    values.forEach(
        (entry, value) -> {
          if (!value.isEmpty()) {
            all.put(
                path + "/" + HexFormat.of().toHexDigits(entry),
                MetadataText.textOrBase64(value.getBytes(ISO_8859_1)));
          }
        });
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).listIn(all, path + "/" + i);
    }
  }
}
