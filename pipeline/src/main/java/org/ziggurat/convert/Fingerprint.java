package org.ziggurat.convert;

import java.io.Serializable;
import org.ziggurat.convert.resume.Identity;
import org.ziggurat.convert.resume.SourceStamp;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.util.Digest;
import org.ziggurat.util.Version;

/**
 * What processes must agree on before they share a run's tasks.
 *
 * @param source a digest of the input's images, and of the sizes and dates of its first files
 * @param plan a digest of all that decides which voxels go into which file
 */
public record Fingerprint(String source, String plan) implements Serializable {

  public static Fingerprint of(Run run) {
    Digest plan = new Digest().add(Version.CURRENT).add(Identity.geometry(run.blueprint()));
    for (Pyramid pyramid : run.blueprint().plan().pyramids()) {
      plan.add(pyramid.series()).add(pyramid.label().orElse(-1)).add(pyramid.info().name());
    }
    return new Fingerprint(SourceStamp.brief(run.dataset()), plan.toString());
  }
}
