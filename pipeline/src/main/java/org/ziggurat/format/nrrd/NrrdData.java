package org.ziggurat.format.nrrd;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.NamedFiles;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.volume.DenseArray;
import org.ziggurat.format.volume.RunEncoding;
import org.ziggurat.format.volume.StoredBytesStream;
import org.ziggurat.format.volume.StoredRun;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** Finds the bytes of the voxels: after the header, or in the files that it names. */
final class NrrdData {
  /**
   * Names with a number in them, as for printf, and then its first value, its last and its step.
   */
  private static final Pattern NUMBERED =
      Pattern.compile(
          "([^%]*+%(?:0?[1-9]\\d?)?d[^%\\s]*+)\\s+(-?\\d{1,9})\\s+(-?\\d{1,9})\\s+(-?\\d{1,9})(?:\\s+\\d+)?");

  private NrrdData() {}

  static RunEncoding encoding(NrrdHeader header) {
    return switch (header.require("encoding")) {
      case "raw" -> RunEncoding.RAW;
      case "gzip", "gz" -> RunEncoding.GZIP;
      case "bzip2", "bz2" -> RunEncoding.BZIP2;
      case "ascii", "text", "txt" -> RunEncoding.TEXT;
      case "hex" -> RunEncoding.HEX;
      case "zrl" -> throw new UnreadVariantException(header.file, "NRRD in the encoding zrl");
      default ->
          throw new UnreadVariantException(header.file, "NRRD in an encoding that is not standard");
    };
  }

  /** The runs that share an array's bytes. */
  static List<StoredRun> runs(NrrdHeader header, DenseArray array) throws IOException {
    if (!header.has("datafile")) {
      return List.of(run(header, header.file, header.length(), array.bytes()));
    }
    List<String> names = names(header);
    if (names.isEmpty()
        || array.shape().volume() % names.size() != 0
        || !isWholeSlices(header, names.size())) {
      throw ZigguratException.damaged(
          header.file, "its voxels do not divide among its " + names.size() + " data files");
    }
    List<StoredRun> runs = new ArrayList<>();
    for (String name : names) {
      runs.add(run(header, sibling(header, name), 0, array.bytes() / names.size()));
    }
    return runs;
  }

  /** Whether each of so many files can hold whole slices along the slowest axes. */
  private static boolean isWholeSlices(NrrdHeader header, long files) {
    long slices = 1;
    for (int axis = header.dimension() - 1; axis >= 0 && slices < files; axis--) {
      slices *= header.whole(header.ofAxis("sizes", axis), "sizes");
      if (axis == header.dimension() - 1 && slices % files == 0) {
        return true;
      }
    }
    return slices == files;
  }

  private static List<String> names(NrrdHeader header) {
    String stated = header.get("datafile");
    if (stated.matches("LIST(\\s.*)?")) {
      Limits.checkCount(header.file, header.listedFiles().size());
      return header.listedFiles();
    }
    Matcher numbered = NUMBERED.matcher(stated);
    if (!numbered.matches()) {
      return List.of(stated);
    }
    long first = Long.parseLong(numbered.group(2));
    long step = Long.parseLong(numbered.group(4));
    long count = step == 0 ? 0 : Math.floorDiv(Long.parseLong(numbered.group(3)) - first, step) + 1;
    Limits.checkCount(header.file, count);
    return LongStream.range(0, count)
        .mapToObj(i -> String.format(Locale.ROOT, numbered.group(1), first + i * step))
        .toList();
  }

  private static StoragePath sibling(NrrdHeader header, String name) {
    try {
      StoragePath file = NamedFiles.beside(header.file, name.replaceFirst("^\\./", ""));
      if (file.isRegularFile()) {
        return file;
      }
      throw new ZigguratException(
          header.file + " keeps its voxels in " + file + ", which is not there; restore it.");
    } catch (InvalidPathException e) {
      throw ZigguratException.damaged(
          header.file, "it names a path that this system cannot open", e);
    }
  }

  /**
   * Lines are skipped in the file as it is. Bytes are skipped after any decompression, and -1
   * stands for all but the voxels.
   */
  private static StoredRun run(NrrdHeader header, StoragePath file, long offset, long bytes)
      throws IOException {
    RunEncoding encoding = encoding(header);
    long start = afterLines(file, offset, skip(header, "lineskip"));
    long skip = skip(header, "byteskip");
    boolean isText = encoding == RunEncoding.TEXT || encoding == RunEncoding.HEX;
    if (skip < (isText ? 0 : -1) || skip > 1L << 60) {
      throw ZigguratException.damaged(header.file, "it states a byte skip of " + skip);
    }
    StoredRun run = new StoredRun(file, isText ? start + skip : start, encoding, 0, true);
    return isText ? run : run.after(skip == -1 ? run.measure() - bytes : skip);
  }

  private static long skip(NrrdHeader header, String field) {
    return header.has(field) ? header.whole(header.get(field), field) : 0;
  }

  private static long afterLines(StoragePath file, long offset, long lines) throws IOException {
    if (lines <= 0) {
      return offset;
    }
    try (StoredBytes stored = file.open()) {
      InputStream in = new BufferedInputStream(new StoredBytesStream(stored, offset));
      long position = offset;
      for (long left = lines; left > 0 && position < stored.size(); position++) {
        left -= in.read() == '\n' ? 1 : 0;
      }
      return position;
    }
  }
}
