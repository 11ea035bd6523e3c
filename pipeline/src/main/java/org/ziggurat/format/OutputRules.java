package org.ziggurat.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Source;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;

/** What one output format can hold, which the planner settles before any work starts. */
public interface OutputRules {
  OutputFormat format();

  Compression usualCompression();

  List<Compression.Codec> codecs();

  default boolean hasShards() {
    return false;
  }

  /** Whether masks stay masks. Where they do not, a source's own become further images. */
  default boolean hasLabels() {
    return false;
  }

  /**
   * The settings, with the format's own choice wherever the usual default would not do.
   *
   * @throws SettingsException if they ask for what the format cannot hold
   */
  default Settings settle(Settings settings) {
    return settings;
  }

  /**
   * Accepts a dataset's images taken together.
   *
   * @throws SettingsException if the format cannot hold them side by side
   */
  default void admit(Dataset dataset) {}

  /**
   * Accepts an image or a mask, and gives sentences on what the format will not keep of it.
   *
   * @throws SettingsException if the format cannot hold it
   */
  default List<String> admit(ImageInfo info, Compression compression) {
    return List.of();
  }

  /** The parts of an image's metadata that the format would not keep, which the plan names. */
  default Set<MetadataPart> drops(ImageInfo info) {
    return Set.of();
  }

  /**
   * Whether the format's own readers will put an image where its transforms say. Otherwise those
   * are only kept in an attribute, and the plan says so.
   */
  default boolean appliesTransforms(ImageInfo info) {
    return false;
  }

  /**
   * Sentences on what the format would not keep of a dataset's {@linkplain Dataset#groups groups}
   * and {@linkplain Dataset#attachments attachments}.
   */
  default List<String> userDataLeftOut(Dataset dataset) {
    List<String> notes = new ArrayList<>();
    if (dataset.groups().values().stream().anyMatch(group -> !group.isEmpty())) {
      notes.add(
          format()
              + " cannot hold the attributes of the groups above the images; they are left out.");
    }
    dataset.attachments().stream()
        .map(
            each ->
                format()
                    + " cannot hold the source's "
                    + each.name()
                    + "; keep the source, or convert it to OME-Zarr.")
        .distinct()
        .forEach(notes::add);
    return notes;
  }

  /**
   * How the format would take a source's {@linkplain Source#codedTiles compressed tiles} as they
   * are, if it can. This may read a few of them.
   *
   * @param notes is given a sentence on what becomes of such tiles
   */
  default Optional<TileCopy> tileCopy(Source source, Settings settings, Consumer<String> notes) {
    return Optional.empty();
  }

  /** The chunk to use where the settings give none, in place of the planner's usual one. */
  default Coords usualChunk(ImageInfo info, Coords usual) {
    return usual;
  }

  /** How many channels share a chunk. */
  default long chunkChannels(ImageInfo info) {
    return 1;
  }

  /** Whether the chunks of each plane make one file, which the plan then treats as a shard. */
  default boolean hasFileForEachPlane() {
    return false;
  }

  /** The most shards, or chunks where there are none, that one output may have. */
  default long mostFiles() {
    return Long.MAX_VALUE;
  }

  /** The most memory that one thread's writer holds. */
  long writerBytes(Compression compression, Pyramid pyramid);
}
