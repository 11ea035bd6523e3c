package org.ziggurat.settings;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ziggurat.image.VoxelType;

/**
 * What a preset's program opens of one output format.
 *
 * @param groupings those that it opens from the output's own address. Of any other, it must be
 *     given each image's address.
 * @param takesReducedDepth whether a coarser level may have fewer planes
 * @param ending what the output's name must end with; empty if any name will do
 * @param caveat a sentence for the plan; may be empty
 */
public record ProgramSupport(
    Set<Compression.Codec> codecs,
    Set<VoxelType> types,
    Set<Grouping> groupings,
    boolean takesReducedDepth,
    String ending,
    String caveat) {
  /** All that the format can hold. */
  static final ProgramSupport FULL =
      new ProgramSupport(
          Set.of(Compression.Codec.values()),
          Set.of(VoxelType.values()),
          Set.of(Grouping.values()),
          true,
          "",
          "");

  /** What lies at an output's own address. */
  public enum Grouping {
    IMAGE,
    COLLECTION,
    PLATE,
    /** A folder for each channel. */
    CHANNELS
  }

  public ProgramSupport {
    codecs = Set.copyOf(codecs);
    types = Set.copyOf(types);
    groupings = Set.copyOf(groupings);
  }

  ProgramSupport without(Compression.Codec... lacking) {
    return new ProgramSupport(
        minus(codecs, lacking), types, groupings, takesReducedDepth, ending, caveat);
  }

  ProgramSupport without(VoxelType... lacking) {
    return new ProgramSupport(
        codecs, minus(types, lacking), groupings, takesReducedDepth, ending, caveat);
  }

  ProgramSupport only(Grouping... opened) {
    return new ProgramSupport(codecs, types, Set.of(opened), takesReducedDepth, ending, caveat);
  }

  ProgramSupport withFullDepth() {
    return new ProgramSupport(codecs, types, groupings, false, ending, caveat);
  }

  ProgramSupport withEnding(String required) {
    return new ProgramSupport(codecs, types, groupings, takesReducedDepth, required, caveat);
  }

  ProgramSupport withCaveat(String sentence) {
    return new ProgramSupport(codecs, types, groupings, takesReducedDepth, ending, sentence);
  }

  private static <T> Set<T> minus(Set<T> all, T[] lacking) {
    Set<T> rest = new HashSet<>(all);
    rest.removeAll(List.of(lacking));
    return rest;
  }
}
