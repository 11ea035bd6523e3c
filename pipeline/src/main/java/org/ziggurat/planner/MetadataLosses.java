package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ziggurat.format.OutputRules;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Source;

/** Says what an output will not hold of a dataset's metadata, for the plan and for the receipt. */
public final class MetadataLosses {
  private MetadataLosses() {}

  /** A sentence on what is dropped, and one on transforms that other programs will not apply. */
  public static List<String> of(Dataset dataset, OutputRules rules) {
    Set<MetadataPart> dropped = EnumSet.noneOf(MetadataPart.class);
    boolean hasIdleTransform = false;
    for (Source source : dataset.sources()) {
      ImageInfo info = source.info();
      Set<MetadataPart> drops = rules.drops(info);
      for (MetadataPart part : drops) {
        if (part.isIn(info)) {
          dropped.add(part);
        }
      }
      hasIdleTransform |=
          !info.metadata().transforms().isEmpty()
              && !drops.contains(MetadataPart.TRANSFORMS)
              && !rules.appliesTransforms(info);
    }
    List<String> sentences = new ArrayList<>();
    if (!dropped.isEmpty()) {
      sentences.add(
          rules.format()
              + " cannot hold, and leaves out: "
              + dropped.stream().map(MetadataPart::description).collect(Collectors.joining("; "))
              + ".");
    }
    if (hasIdleTransform) {
      sentences.add(
          rules.format()
              + " cannot express the source's affine transform (a mirror, rotation or shear, or a"
              + " further coordinate system). It is kept in the metadata, where other programs will"
              + " not apply it.");
    }
    sentences.addAll(rules.userDataLeftOut(dataset));
    return sentences;
  }
}
