package org.ziggurat.convert.output;

import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.error.NoSpaceException;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Plan;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Compression;

/** Refuses, before any work, an output that is unlikely to fit on its disk. */
final class FreeSpace {
  /** Few images that were stored raw compress better than this without loss. */
  private static final long BEST_USUAL_RATIO = 4;

  private FreeSpace() {}

  /** How well an image compresses is unknown until it is read, so this errs towards starting. */
  static long leastLikelyBytes(Plan plan) {
    Costs costs = plan.costs();
    boolean raw = plan.compression().codec() == Compression.Codec.NONE;
    return costs.scratchBytes()
        + (raw
            ? costs.outputBytes()
            : Math.min(costs.outputBytes() / BEST_USUAL_RATIO, costs.sourceBytes()));
  }

  static void require(Plan plan, Destination destination) {
    Path existing = destination.root().onDisk();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    // Zero also means that the file system does not say; a full one then fails at the first write.
    long free = existing.toFile().getUsableSpace();
    if (free > 0) {
      require(plan, destination, free);
    }
  }

  static void require(Plan plan, Destination destination, long freeBytes) {
    long needed = leastLikelyBytes(plan);
    if (needed > freeBytes) {
      String wayOut =
          destination.isStaged() && destination.addition().isEmpty() && destination.path().exists()
              ? "the earlier output is kept until the new one is complete, so delete it first or"
                  + " choose another disk"
              : "make room or choose another disk";
      throw new NoSpaceException(
          destination.path()
              + " is likely to need at least "
              + ByteSize.describe(needed)
              + ", but its disk has only "
              + ByteSize.describe(freeBytes)
              + " of free space; "
              + wayOut
              + ", or add --ignore-free-space to try anyway.",
          null);
    }
  }
}
