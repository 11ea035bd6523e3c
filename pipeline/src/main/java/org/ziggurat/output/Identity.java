package org.ziggurat.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.plan.Level;
import org.ziggurat.planner.Blueprint;
import org.ziggurat.schedule.Schedule;
import org.ziggurat.settings.Settings;
import org.ziggurat.store.Folders;

/**
 * What must be unchanged for a conversion to be resumed.
 *
 * @param source a digest of the input's files: their sizes, dates and places within it
 * @param settings the arguments that shape the output, with a line break between
 * @param tasks a digest of the plan's geometry, down to the tasks that the journal numbers
 */
public record Identity(String source, String settings, String tasks) {
  public static Identity of(Dataset dataset, Settings settings, Blueprint blueprint, Path output)
      throws IOException {
    return new Identity(
        stamp(dataset.files(), Set.of(output, Destination.staged(output))),
        String.join("\n", Receipt.arguments(settings)),
        geometry(blueprint));
  }

  /** A digest of the size and date of each file among the paths, leaving folders aside. */
  public static String stampFiles(List<Path> paths) throws IOException {
    return stamp(paths.stream().filter(path -> !Files.isDirectory(path)).toList(), Set.of());
  }

  /** Leaves out the input's own path, so that a share may come back under another name. */
  private static String stamp(List<Path> paths, Set<Path> outputs) throws IOException {
    Digest digest = new Digest();
    for (Path path : paths) {
      stamp(path.toRealPath(), outputs, digest, 0);
    }
    return digest.toString();
  }

  private static void stamp(Path path, Set<Path> outputs, Digest digest, int depth)
      throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (!attributes.isDirectory()) {
      digest.add(attributes.size()).add(attributes.lastModifiedTime().toMillis());
      return;
    }
    List<Path> entries = Folders.list(path);
    entries.sort(null);
    for (Path entry : entries) {
      // A folder that is reached through a link may hold itself.
      boolean follows = !Files.isSymbolicLink(entry) || Files.isRegularFile(entry);
      if (follows
          && Files.isReadable(entry)
          && !outputs.contains(entry)
          && !Folders.isLitter(entry)) {
        stamp(entry, outputs, digest.add(depth).add(entry.getFileName().toString()), depth + 1);
      }
    }
  }

  private static String geometry(Blueprint blueprint) {
    Digest digest =
        new Digest()
            .add(blueprint.plan().format().toString())
            .add(blueprint.plan().compression().toString());
    for (Blueprint.Part part : blueprint.parts()) {
      digest.add(part.pyramid().info().type().toString()).add(part.pyramid().method().toString());
      for (Level level : part.pyramid().levels()) {
        digest
            .add(level.shape().toString())
            .add(level.chunk().toString())
            .add(level.shard().map(Coords::toString).orElse(""));
      }
      for (Schedule schedule : part.stages()) {
        digest.add(schedule.stage().end()).add(schedule.stage().task().toString());
      }
    }
    return digest.toString();
  }

  /** Throws, saying what changed, unless an earlier run's identity is this one. */
  void requireSame(Identity earlier, Path output) {
    String change;
    if (!source.equals(earlier.source)) {
      change = "its source is a different one, or has changed since";
    } else if (!settings.equals(earlier.settings)) {
      String begun =
          earlier.settings.isEmpty() ? "the default settings" : earlier.settings.replace('\n', ' ');
      change = "the settings have changed: it was begun with " + begun;
    } else if (!tasks.equals(earlier.tasks)) {
      change = "it was planned differently, with another --memory or by another version";
    } else {
      return;
    }
    throw new ZigguratException(
        "Cannot resume "
            + output
            + " because "
            + change
            + "; use --overwrite without --resume to start again.");
  }

  /** Two unrelated CRCs: these guard against accidents, and start far faster than SHA-256. */
  private static final class Digest {
    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();

    Digest add(long number) {
      return add(Long.toString(number));
    }

    Digest add(String text) {
      byte[] bytes = text.concat("\0").getBytes(UTF_8);
      first.update(bytes);
      second.update(bytes);
      return this;
    }

    @Override
    public String toString() {
      return HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue());
    }
  }
}
