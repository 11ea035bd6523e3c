package org.ziggurat.convert;

import java.io.Serializable;
import org.ziggurat.convert.input.SourceStamp;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.operation.mosaic.TilePositions;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.util.BuildVersion;
import org.ziggurat.util.Digest;

/**
 * What processes must agree on before they share a run's tasks.
 *
 * @param source a digest of the input's images, and of the sizes and dates of its first files
 * @param plan a digest of all that decides which voxels go into which file
 * @param tiles the positions that stitching found, so that no other process looks for them
 * @param resumesVersion1 whether the plan has the tasks that a journal of version 1 numbers
 */
public record PlanFingerprint(
    String source, String plan, TilePositions tiles, boolean resumesVersion1)
    implements Serializable {

  public static PlanFingerprint of(PreparedJob job) {
    Digest plan = new Digest().add(BuildVersion.CURRENT).add(ResumeKey.geometry(job.plan()));
    for (Pyramid pyramid : job.plan().publicPlan().pyramids()) {
      plan.add(pyramid.series()).add(pyramid.label().orElse(-1)).add(pyramid.info().name());
    }
    return new PlanFingerprint(
        SourceStamp.abridged(job.dataset()),
        plan.toString(),
        TilePositions.in(job.dataset()),
        job.resumesVersion1());
  }
}
