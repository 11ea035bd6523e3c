package org.ziggurat.format.slices;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;

/** Opens the files of a {@link FileGrid}, and joins them into an image. */
record SliceJoiner<P>(
    SliceFormat<P> format, Path folder, FileGrid fileGrid, List<@Nullable P> parts) {
  static <P> Source join(
      SliceFormat<P> format, Path folder, FileGrid fileGrid, Consumer<String> note) {
    List<@Nullable P> parts =
        new ArrayList<>(Collections.<@Nullable P>nCopies(fileGrid.names().size(), null));
    SliceJoiner<P> joiner = new SliceJoiner<>(format, folder, fileGrid, parts);
    joiner.openAll();
    joiner.requireOneKind();
    Source joined = format.join(joiner.info(note), fileGrid.grid(), joiner.parts);
    return new SliceStack(joined, folder, fileGrid.grid(), fileGrid.names());
  }

  /** Each thread holds one file open at a time. The failure reported is the earliest file's. */
  private void openAll() {
    Optional<ZigguratException> failure =
        IntStream.range(0, parts.size())
            .parallel()
            .mapToObj(this::open)
            .flatMap(Optional::stream)
            .findFirst();
    if (failure.isPresent()) {
      throw failure.get();
    }
  }

  private Optional<ZigguratException> open(int index) {
    String name = fileGrid.names().get(index);
    try {
      if (name != null) {
        parts.set(index, format.open(folder.resolve(name)));
      }
      return Optional.empty();
    } catch (ZigguratException e) {
      return Optional.of(e);
    }
  }

  /** Throws, naming the first file that differs in size or type from the majority. */
  private void requireOneKind() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (P part : parts) {
      if (part != null) {
        counts.merge(format.kindOf(part), 1, Integer::sum);
      }
    }
    String usual = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    for (int i = 0; i < parts.size() && counts.size() > 1; i++) {
      P part = parts.get(i);
      if (part != null && !format.kindOf(part).equals(usual)) {
        throw new ZigguratException(
            "%s in %s is %s, but the other slices are %s; replace it or move it out of the folder."
                .formatted(fileGrid.names().get(i), folder, format.kindOf(part), usual));
      }
    }
  }

  private ImageInfo info(Consumer<String> note) {
    ImageInfo first = format.info();
    Coords shape = first.shape().times(fileGrid.grid());
    Limits.checkChannels(folder, shape.c());
    String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    ImageInfo info = first.withShape(shape).withName((name + " " + fileGrid.series()).strip());
    return ChannelNames.apply(
        fileGrid.channels(), format.describe(info, fileGrid.grid(), parts, note));
  }
}
