package org.ziggurat.operation.mosaic;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ziggurat.format.mosaic.Fusion;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.FileNames;

/**
 * Makes mosaics of images that a file keeps apart, by their stage positions or by a stated grid.
 * Only images of one kind are joined, and on a plate only a well's fields of one round.
 */
final class JoinImages {
  private final Dataset input;
  private final String name;
  private final Settings settings;
  private final Set<String> notes = new LinkedHashSet<>();

  /** Each mosaic, under the index of its first tile. */
  private final Map<Integer, Series> mosaics = new HashMap<>();

  private final BitSet joined = new BitSet();

  /** {@code name} is that of the mosaic, unless it is a well's. */
  JoinImages(Dataset input, String name, Settings settings) {
    this.input = input;
    this.name = name;
    this.settings = settings;
  }

  /** The dataset with each mosaic in its first tile's place; nothing if none can be made. */
  Optional<Dataset> join() {
    if (input.plate().isPresent()) {
      joinWells(input.plate().get());
    } else {
      joinAmong(IntStream.range(0, input.series().size()).boxed().toList(), name);
    }
    if (mosaics.isEmpty()) {
      return Optional.empty();
    }
    List<Series> series = new ArrayList<>();
    Map<Integer, Integer> places = new HashMap<>();
    for (int index = 0; index < input.series().size(); index++) {
      if (mosaics.containsKey(index) || !joined.get(index)) {
        places.put(index, series.size());
        series.add(mosaics.getOrDefault(index, input.series().get(index)));
      }
    }
    if (series.size() > mosaics.size()) {
      notes.add(
          "Images that are left as they are, having no like image at another position: "
              + (series.size() - mosaics.size())
              + ".");
    }
    return Optional.of(
        input
            .withSeries(series)
            .withPlate(input.plate().map(plate -> plate.renumbered(places)))
            .plusNotes(List.copyOf(notes)));
  }

  private void joinWells(Plate plate) {
    Map<Integer, Long> rounds = new HashMap<>();
    plate.acquisitions().forEach(round -> round.fields().forEach(f -> rounds.put(f, round.id())));
    for (Plate.Well well : plate.wells()) {
      String wellName = plate.rows().get(well.row()) + plate.columns().get(well.column());
      for (List<Integer> fields : grouped(well.fields(), f -> rounds.getOrDefault(f, -1L))) {
        joinAmong(fields, wellName);
      }
    }
  }

  private void joinAmong(List<Integer> indices, String mosaicName) {
    List<Integer> loose = indices.stream().filter(i -> imageAt(i).tiling().isEmpty()).toList();
    int before = mosaics.size();
    for (List<Integer> alike : grouped(loose, index -> kindOf(imageAt(index).info()))) {
      for (SequencedMap<Coords, Integer> tiles :
          settings.has(Options.GRID) ? onGrid(alike, mosaicName) : onStage(alike)) {
        if (tiles.size() > 1) {
          int number = mosaics.size() - before + 1;
          add(tiles, number == 1 ? mosaicName : mosaicName + " " + number);
        }
      }
    }
  }

  /** What tiles of one mosaic have in common. Floats, so that rounding parts none. */
  private static Object kindOf(ImageInfo info) {
    return List.of(
        info.type(),
        info.kind(),
        info.shape().t(),
        info.shape().z() > 1,
        info.channels().stream().map(Channel::name).toList(),
        Math.round(1000 * Math.log(info.calibration().y().step())),
        Math.round(1000 * Math.log(info.calibration().x().step())),
        info.shape().z() > 1 ? Math.round(20 * Math.log(info.calibration().z().step())) : 0,
        info.metadata().transforms().stream()
            .limit(1)
            .flatMap(turn -> turn.map().toList().stream())
            .map(value -> Math.round(1e6 * value))
            .toList());
  }

  /** Images at one position, such as two illuminations, go into different mosaics. */
  private List<SequencedMap<Coords, Integer>> onStage(List<Integer> alike) {
    boolean hasStage = alike.stream().anyMatch(i -> StagePositions.isStated(imageAt(i).info()));
    List<Integer> placed = new ArrayList<>(alike);
    placed.removeIf(
        i ->
            hasStage
                && !StagePositions.isStated(imageAt(i).info())
                && !StagePositions.hasOrigin(imageAt(i).info()));
    if (placed.size() < 2) {
      return List.of();
    }
    Affine cameraToStage = imageAt(placed.getFirst()).cameraToStage().orElse(Affine.IDENTITY);
    if (!cameraToStage.equals(Affine.IDENTITY)) {
      notes.add("The stage's axes are turned to the camera's as the file's calibration says.");
    } else if (!settings.has(Options.STAGE_AXES) && !FuseTiles.stitches(settings)) {
      notes.add(
          "The stage's axes are taken to point as the camera's do; --mosaic stitch checks that, and"
              + " --stage-axes corrects it.");
    }
    // A well's fields are each focused on its bottom, so their planes correspond as they are.
    List<Coords> positions =
        new StagePositions(settings.get(Options.VOXEL_SIZE), input.plate().isEmpty(), notes::add)
            .of(placed.stream().map(i -> imageAt(i).info()).toList(), cameraToStage);
    List<SequencedMap<Coords, Integer>> layers = new ArrayList<>();
    Map<Coords, Integer> counts = new HashMap<>();
    for (int i = 0; i < placed.size(); i++) {
      int layer = counts.merge(positions.get(i), 1, Integer::sum) - 1;
      if (layer == layers.size()) {
        layers.add(new LinkedHashMap<>());
      }
      layers.get(layer).put(positions.get(i), placed.get(i));
    }
    return layers;
  }

  private List<SequencedMap<Coords, Integer>> onGrid(List<Integer> alike, String mosaicName) {
    List<Coords> positions =
        ArrangeTiles.onGrid(mosaicName, alike.size(), imageAt(alike.getFirst()).info(), settings);
    SequencedMap<Coords, Integer> tiles = new LinkedHashMap<>();
    IntStream.range(0, alike.size()).forEach(i -> tiles.put(positions.get(i), alike.get(i)));
    return List.of(tiles);
  }

  private void add(SequencedMap<Coords, Integer> members, String mosaicName) {
    List<Tiling.Tile> tiles = new ArrayList<>();
    members.forEach(
        (position, index) -> {
          tiles.add(new Tiling.Tile(nameOf(imageAt(index)), input.series().get(index), position));
          joined.set(index);
        });
    Tiling tiling = Tiling.placed(List.copyOf(tiles), 0);
    mosaics.put(
        members.firstEntry().getValue(), Fusion.of(mosaicName, tiling.movedTo(tiling.positions())));
    notes.addAll(Fusion.notes(tiling));
  }

  /** The name of an image's file, if it is read from just one of a folder's. */
  private static String nameOf(Source image) {
    List<String> files =
        image.files(image.info().bounds()).stream()
            .filter(set -> !set.isWholeArray())
            .flatMap(set -> set.keys().get().limit(2))
            .toList();
    return files.size() == 1 && !FileNames.ending(files.getFirst()).matches("\\d*")
        ? files.getFirst()
        : image.info().name();
  }

  private Source imageAt(int index) {
    return input.series().get(index).image();
  }

  private static Collection<List<Integer>> grouped(
      List<Integer> all, Function<Integer, Object> key) {
    return all.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
