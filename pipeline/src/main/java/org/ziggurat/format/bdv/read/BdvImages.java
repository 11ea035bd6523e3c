package org.ziggurat.format.bdv.read;

import java.util.ArrayList;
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
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** Makes images of setups. Those that differ only in their channel become one image. */
record BdvImages(StoragePath input, Views views, List<Integer> timePoints, DatasetBuilder builder) {
  void add(List<ViewSetup> setups) {
    Map<Object, List<ViewSetup>> groups = new LinkedHashMap<>();
    for (ViewSetup setup : setups) {
      if (setup.missing().containsAll(timePoints)) {
        builder.note("Setup " + setup.id() + " is listed as missing, and is left out.");
        continue;
      }
      ChunkedArray first = firstVolume(setup, 0);
      List<Double> steps =
          Axis.SPATIAL.stream().map(axis -> setup.calibration().get(axis).step()).toList();
      groups
          .computeIfAbsent(
              List.of(setup.kind(), first.shape(), first.type(), steps), _ -> new ArrayList<>())
          .add(setup);
    }
    List<List<ViewSetup>> images = new ArrayList<>();
    for (List<ViewSetup> group : groups.values()) {
      boolean channels = group.stream().map(ViewSetup::channel).distinct().count() == group.size();
      images.addAll(channels ? List.of(group) : group.stream().map(List::of).toList());
    }
    String stem = FileNames.stem(input.name());
    for (List<ViewSetup> image : images) {
      ViewSetup first = image.getFirst();
      String own =
          isRealName(first.name()) && image.size() == 1
              ? first.name()
              : stem + " setup " + first.id();
      builder.add(image(images.size() == 1 ? stem : own, image));
    }
  }

  private Source image(String name, List<ViewSetup> setups) {
    ViewSetup first = setups.getFirst();
    if (setups.stream().anyMatch(setup -> !Collections.disjoint(setup.missing(), timePoints))) {
      builder.note("The views of " + name + " that are listed as missing read as zeros.");
    }
    ArraySource base =
        ArraySource.of(input, name, level(setups, 0), AxisOrder.TCZYX)
            .calibrated(first.calibration())
            .withInfo(info -> StatedChannel.applyAll(info, c -> channel(setups.get(c))));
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
    int timePoint =
        timePoints.stream().filter(id -> !setup.missing().contains(id)).findFirst().orElseThrow();
    ChunkedArray volume = views.volume(setup.id(), timePoint, level);
    if (volume.shape().rank() != 3) {
      throw ZigguratException.damaged(
          input, "setup " + setup.id() + " does not have three dimensions");
    }
    return volume;
  }

  private static StatedChannel channel(ViewSetup setup) {
    String name = isRealName(setup.channelName()) ? setup.channelName() : setup.name();
    return new StatedChannel(isRealName(name) ? name : "", setup.rgb());
  }

  /** Writers use the id where no name was given. A wavelength has more digits than an id. */
  private static boolean isRealName(String name) {
    return !name.matches("\\d{0,2}");
  }
}
