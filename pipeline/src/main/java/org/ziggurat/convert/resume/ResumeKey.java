package org.ziggurat.convert.resume;

import java.util.List;
import org.ziggurat.convert.input.SourceStamp;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Level;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.StagePlan;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.Digest;

/**
 * What must be unchanged for a conversion to be resumed.
 *
 * @param source the input's {@link SourceStamp}
 * @param settings the arguments that shape the output, with a line break between
 * @param tasks a digest of the plan's geometry, down to the tasks that the journal numbers
 */
public record ResumeKey(String source, String settings, String tasks) {

  public static String geometry(ExecutionPlan plan) {
    Digest digest =
        new Digest()
            .add(plan.publicPlan().format().toString())
            .add(plan.publicPlan().compression().toString());
    for (ExecutionPlan.Part part : plan.parts()) {
      digest.add(part.pyramid().info().type().toString()).add(part.pyramid().method().toString());
      part.pyramid().copy().ifPresent(copy -> digest.add(copy.codec() + " " + copy.reductions()));
      for (Level level : part.pyramid().levels()) {
        digest
            .add(level.shape().toString())
            .add(level.chunk().toString())
            .add(level.shard().map(Coords::toString).orElse(""));
      }
      for (StagePlan stagePlan : part.stages()) {
        digest.add(stagePlan.stage().end()).add(stagePlan.stage().task().toString());
      }
    }
    return digest.toString();
  }

  /** Stands for the tasks of a journal of version 1 whose source is now read by another reader. */
  public static final String OTHER_READER = "";

  /**
   * As {@link #requireSame}, for a journal of version 1. That read vendors' formats through
   * Bio-Formats without being asked, so to ask for it now is no change of the settings.
   */
  void requireSameAsVersion1(ResumeKey earlier, StoragePath output) {
    if (tasks.equals(OTHER_READER)) {
      throw new ZigguratException(
          output
              + " was begun through Bio-Formats; add --bio-formats to resume it, or use --overwrite"
              + " without --resume to start again with the built-in reader.");
    }
    withoutBioFormats().requireSame(earlier.withoutBioFormats(), output);
  }

  private ResumeKey withoutBioFormats() {
    List<String> others = settings.lines().filter(line -> !line.equals("--bio-formats")).toList();
    return new ResumeKey(source, String.join("\n", others), tasks);
  }

  /** Throws, saying what changed, unless an earlier run's key equals this one. */
  public void requireSame(ResumeKey earlier, StoragePath output) {
    String change;
    if (!settings.equals(earlier.settings)) {
      String begun =
          earlier.settings.isEmpty() ? "the default settings" : earlier.settings.replace('\n', ' ');
      change = "the settings have changed: it was begun with " + begun;
    } else if (!source.equals(earlier.source)) {
      change = "its source is a different one, or has changed since";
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
}
