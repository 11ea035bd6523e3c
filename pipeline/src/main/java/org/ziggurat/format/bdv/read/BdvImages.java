package org.ziggurat.format.bdv.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.StackedArray;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/**
 * Makes images of setups. Those that differ only in their channel, and lie in one place, become one
 * image.
 *
 * @param partsMovedChannels false to join channels wherever they lie
 */
record BdvImages(
    StoragePath input,
    Views views,
    List<Integer> timePoints,
    DatasetBuilder builder,
    boolean partsMovedChannels) {
  void add(List<ViewSetup> setups) {
    Map<Object, List<ViewSetup>> groups = new LinkedHashMap<>();
    for (ViewSetup setup : setups) {
      if (setup.missing().containsAll(timePoints)) {
        builder.note("Setup " + setup.id() + " is listed as missing, and is left out.");
        continue;
      }
      ChunkedArray first = firstVolume(setup, 0);
      groups
          .computeIfAbsent(
              List.of(setup.kind(), first.shape(), first.type()), _ -> new ArrayList<>())
          .add(setup);
    }
    List<List<ViewSetup>> images = new ArrayList<>();
    for (List<ViewSetup> group : groups.values()) {
      boolean channels = group.stream().map(ViewSetup::channel).distinct().count() == group.size();
      images.addAll(channels ? byPlace(group) : group.stream().map(List::of).toList());
    }
    String stem = FileNames.stem(input.name());
    for (List<ViewSetup> image : images) {
      ViewSetup first = image.getFirst();
      String own =
          first.isNamed() && image.size() == 1 ? first.name() : stem + " setup " + first.id();
      builder.add(image(images.size() == 1 ? stem : own, image));
    }
  }

  /** Channels that were registered to each other cannot share a grid without resampling. */
  private Collection<List<ViewSetup>> byPlace(List<ViewSetup> channels) {
    if (!partsMovedChannels) {
      return List.of(channels);
    }
    // A sample may move, so channels are compared at a time point that they all have.
    Optional<Integer> shared =
        timePoints.stream()
            .filter(time -> channels.stream().noneMatch(setup -> setup.missing().contains(time)))
            .findFirst();
    Map<List<Float>, List<ViewSetup>> places = new LinkedHashMap<>();
    for (ViewSetup setup : channels) {
      int time = shared.or(() -> setup.recorded(timePoints).findFirst()).orElseThrow();
      Affine map = ImagePlacement.toSpace(setup.grid(time, builder::note));
      // Floats, so that the rounding of a product parts no channels.
      List<Float> place = map.toList().stream().map(Double::floatValue).toList();
      places.computeIfAbsent(place, _ -> new ArrayList<>()).add(setup);
    }
    if (places.size() > 1) {
      builder.note(
          "Channels whose registrations or voxel sizes differ are kept apart, as images of their"
              + " own.");
    }
    return places.values();
  }

  private Source image(String name, List<ViewSetup> setups) {
    ViewSetup first = setups.getFirst();
    if (setups.stream().anyMatch(setup -> !Collections.disjoint(setup.missing(), timePoints))) {
      builder.note("The views of " + name + " that are listed as missing read as zeros.");
    }
    ArraySource base =
        ArraySource.of(input, name, level(setups, 0), AxisOrder.TCZYX)
            .withInfo(info -> info.withChannels((c, usual) -> setups.get(c).describe(usual)))
            .withInfo(
                info -> new ImagePlacement(setups, timePoints, builder::note).applyTo(info, input));
    return base.withReductions(
        () -> {
          List<List<Double>> factors = views.factors(first.id());
          // Channels that were reduced differently have no coarser level in common.
          boolean alike =
              setups.stream().allMatch(setup -> views.factors(setup.id()).equals(factors));
          return IntStream.range(1, alike ? factors.size() : 1)
              .mapToObj(
                  level ->
                      base.reduction(
                          input,
                          level(setups, level),
                          axis ->
                              OptionalDouble.of(
                                  factors.get(level).get(Axis.SPATIAL.reversed().indexOf(axis)))))
              .toList();
        });
  }

  private ChunkedArray level(List<ViewSetup> setups, int level) {
    return new StackedArray(
        input,
        timePoints.size(),
        setups.size(),
        firstVolume(setups.getFirst(), level),
        (time, channel) ->
            Optional.of(setups.get(channel))
                .filter(setup -> !setup.missing().contains(timePoints.get(time)))
                .map(setup -> views.volume(setup.id(), timePoints.get(time), level)));
  }

  private ChunkedArray firstVolume(ViewSetup setup, int level) {
    int timePoint = setup.recorded(timePoints).findFirst().orElseThrow();
    ChunkedArray volume = views.volume(setup.id(), timePoint, level);
    if (volume.shape().rank() != 3) {
      throw ZigguratException.damaged(
          input, "setup " + setup.id() + " does not have three dimensions");
    }
    return volume;
  }
}
