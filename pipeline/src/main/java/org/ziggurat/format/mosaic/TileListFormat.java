package org.ziggurat.format.mosaic;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Tiling;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;

/**
 * ImageJ's {@code TileConfiguration.txt}, or a folder that holds one, as one mosaic.
 *
 * @param opener opens a tile's file, in whichever format it is
 */
public record TileListFormat(BiFunction<StoragePath, Settings, Dataset> opener)
    implements InputFormat {
  private static final String STAGE_LIST = "TileConfiguration.txt";
  private static final String SOLVED_LIST = "TileConfiguration.registered.txt";

  /** Pixel sizes that differ by less than this factor count as one. */
  private static final double SAME_SIZE = 1.01;

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    boolean isArrangedOtherwise = settings.has(Options.PATTERN) || settings.has(Options.GRID);
    Optional<Path> list =
        input.isFolder() && isArrangedOtherwise ? Optional.empty() : listIn(input);
    if (list.isEmpty()) {
      return Optional.empty();
    }
    DatasetBuilder builder =
        new DatasetBuilder(list.get(), "ImageJ tile list")
            .addFile(input.file())
            .addFile(StoragePath.of(list.get()));
    builder.setFillGaps(settings.has(Options.FILL_GAPS));
    if (input.isFolder()
        && !list.get().endsWith(SOLVED_LIST)
        && Files.exists(list.get().resolveSibling(SOLVED_LIST))) {
      builder.note(
          "The positions are those in %s; open %s to use the ones that ImageJ found."
              .formatted(STAGE_LIST, SOLVED_LIST));
    }
    TileFiles files = new TileFiles(list.get(), file -> openTile(file, list.get(), settings));
    try {
      addMosaic(list.get(), files, builder, settings);
      return Optional.of(builder.build().closing(files::close));
    } catch (RuntimeException | IOException e) {
      files.close();
      throw e;
    }
  }

  private static Optional<Path> listIn(Probe input) throws IOException {
    if (!input.isLocal()) {
      return Optional.empty();
    }
    if (input.isFolder()) {
      // In any case of letters, as on the disks of Windows and macOS.
      List<Path> entries = Folders.list(input.path());
      return Stream.of(STAGE_LIST, SOLVED_LIST)
          .flatMap(
              name ->
                  entries.stream()
                      .filter(each -> name.equalsIgnoreCase(String.valueOf(each.getFileName())))
                      .sorted())
          .filter(Files::isRegularFile)
          .findFirst();
    }
    boolean isNamedSo = input.file().name().matches("(?i)TileConfiguration.*\\.txt");
    return Optional.of(input.path()).filter(_ -> isNamedSo || TileList.starts(input.head()));
  }

  private Dataset openTile(StoragePath file, Path list, Settings settings) {
    try {
      if (listIn(Probe.of(file)).isPresent()) {
        throw ZigguratException.damaged(list, "its tile " + file.name() + " is a list of tiles");
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
    try {
      return opener.apply(file, settings.without(Options.GRID));
    } catch (UnknownFormatException e) {
      // The list itself is of a known format, and must not be passed over as no image.
      throw new ZigguratException(String.valueOf(e.getMessage()), e);
    }
  }

  private static void addMosaic(
      Path list, TileFiles files, DatasetBuilder builder, Settings settings) throws IOException {
    List<TileList.Entry> entries = new ArrayList<>();
    for (TileList.Entry entry : TileList.read(list)) {
      if (FolderEntries.exists(files.pathOf(entry))) {
        entries.add(entry);
      } else {
        builder.missing("the tile " + entry.name());
      }
    }
    if (entries.isEmpty()) {
      return;
    }
    files.openAll(entries.stream().map(files::pathOf).toList());
    double leastZ = entries.stream().mapToDouble(TileList.Entry::z).min().orElseThrow();
    double leastY = entries.stream().mapToDouble(TileList.Entry::y).min().orElseThrow();
    double leastX = entries.stream().mapToDouble(TileList.Entry::x).min().orElseThrow();
    List<Tiling.Tile> tiles = new ArrayList<>();
    Set<Dataset> listed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (TileList.Entry entry : entries) {
      Dataset dataset = files.datasetOf(entry);
      if (listed.add(dataset)) {
        dataset.files().forEach(file -> builder.addFile(StoragePath.of(file)));
        dataset.notes().forEach(builder::note);
      }
      tiles.add(
          new Tiling.Tile(
              StoragePath.of(files.pathOf(entry)).name(),
              AnnotatedSource.tileAt(files.imageOf(entry), entry.z(), entry.y(), entry.x()),
              new Coords(
                  0,
                  0,
                  Math.round(entry.z() - leastZ),
                  Math.round(entry.y() - leastY),
                  Math.round(entry.x() - leastX))));
    }
    Optional<String> obstacle = obstacle(tiles);
    if (obstacle.isEmpty()) {
      Tiling tiling = Tiling.placed(List.copyOf(tiles), 0);
      Path folder = list.toAbsolutePath().resolveSibling(".").normalize().getFileName();
      builder.add(Fusion.of(folder == null ? "mosaic" : folder.toString(), tiling));
      Fusion.notes(tiling).forEach(builder::note);
    } else if (settings.get(Options.MOSAIC).equals(Optional.of(Mosaic.TILES))) {
      tiles.forEach(tile -> builder.add(tile.series()));
    } else {
      throw new ZigguratException(
          "In %s, %s; correct that, or keep the tiles apart with --mosaic tiles."
              .formatted(list, obstacle.get()));
    }
  }

  /** A clause on why the tiles cannot be one image, if they cannot. */
  private static Optional<String> obstacle(List<Tiling.Tile> tiles) {
    Tiling.Tile first = tiles.getFirst();
    ImageInfo usual = first.series().image().info();
    boolean isFlat = tiles.stream().allMatch(tile -> tile.position().z() == 0);
    Map<Coords, String> names = new HashMap<>();
    for (Tiling.Tile tile : tiles) {
      ImageInfo info = tile.series().image().info();
      if (info.type() != usual.type()
          || info.shape().c() != usual.shape().c()
          || info.shape().t() != usual.shape().t()
          || (isFlat && (info.shape().z() == 1) != (usual.shape().z() == 1))) {
        return Optional.of(
            "%s is %s, but %s is %s"
                .formatted(
                    tile.name(),
                    SliceFormat.describe(info.shape(), info.type()),
                    first.name(),
                    SliceFormat.describe(usual.shape(), usual.type())));
      }
      Spacing own = info.calibration().x();
      Spacing other = usual.calibration().x();
      if (own.physical()
          && other.physical()
          && Math.max(own.step(), other.step()) > SAME_SIZE * Math.min(own.step(), other.step())) {
        return Optional.of(tile.name() + " and " + first.name() + " differ in pixel size");
      }
      String hidden = names.put(tile.position(), tile.name());
      if (hidden != null) {
        return Optional.of(tile.name() + " has the position of " + hidden + ", and would hide it");
      }
    }
    return Optional.empty();
  }
}
