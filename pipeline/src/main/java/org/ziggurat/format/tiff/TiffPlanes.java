package org.ziggurat.format.tiff;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;

/**
 * Reads TIFF files of one grey plane each, for a format whose own index arranges them. Nothing is
 * kept of any file but the last. For one thread at a time.
 */
public final class TiffPlanes implements AutoCloseable {
  private final PageReader reader;
  private @Nullable Page last;

  public TiffPlanes(ReadMeter meter) {
    reader = new PageReader(meter, false);
  }

  /** A file as its own tags describe it; nothing if it holds several planes, or colour. */
  public static Optional<Source> open(StoragePath path) {
    try (TiffFile file = TiffFile.open(path)) {
      List<Page> pages = planes(file);
      if (pages.size() != 1) {
        return Optional.empty();
      }
      PageStack stack = PageStack.along(Axis.Z, pages);
      DatasetBuilder dialect = TiffFormat.read(file);
      ImageInfo info =
          dialect == null || dialect.series().isEmpty()
              ? DisplayTags.coloured(file.name(), stack)
              : dialect.series().getFirst().image().info();
      Coords plane = Coords.zyx(1, stack.shape().y(), stack.shape().x());
      return info.shape().equals(plane) && info.type() == stack.type()
          ? Optional.of(new TiffSource(info, stack))
          : Optional.empty();
    }
  }

  /** The first page's description, in the character set that MetaMorph writes. */
  public static String description(StoragePath path) {
    try (TiffFile file = TiffFile.open(path)) {
      return MetadataText.decode(
          file.optionalBytes(file.first(), Tag.DESCRIPTION), MetaMorph.CHARSET);
    }
  }

  /** The clock in a MetaSeries property, in seconds; NaN if it is none. */
  public static double seconds(String clock) {
    return MetaSeries.milliseconds(Map.of("acquisition-time-local", clock)) / 1000;
  }

  /** The pages without any thumbnail. */
  private static List<Page> planes(TiffFile file) {
    List<Page> pages = file.pages();
    return pages.size() == 1 ? pages : pages.stream().filter(page -> !page.reduced()).toList();
  }

  /**
   * Fills the part of a block that a file's plane covers.
   *
   * @param place where the whole plane lies in the image
   * @throws ZigguratException if the file is not one plane of that size and of the block's type
   */
  public void read(StoragePath path, Box place, Block into) {
    Page page = last;
    if (page == null || !page.file().equals(path)) {
      page = locate(path, place.shape(), into.type());
      last = page;
    }
    reader.read(page, place, into);
  }

  private static Page locate(StoragePath path, Coords shape, VoxelType type) {
    try (TiffFile file = TiffFile.open(path)) {
      List<Page> pages = planes(file);
      PageStack stack = PageStack.along(Axis.Z, pages.isEmpty() ? file.pages() : pages);
      if (!stack.shape().equals(shape) || stack.type() != type) {
        throw unlike(
            path,
            SliceFormat.describe(stack.shape(), stack.type()),
            SliceFormat.describe(shape, type));
      }
      if (stack.emptyBlocks() > 0) {
        throw ZigguratException.damaged(path, "some of its pixels were never written");
      }
      return stack.first();
    }
  }

  /** The error for a plane of another size or type than the rest. */
  public static ZigguratException unlike(Object file, String kind, String usual) {
    return new ZigguratException(
        "%s is %s, but the other planes are %s; replace it, or choose alike files with --pattern."
            .formatted(file, kind, usual));
  }

  @Override
  public void close() {
    reader.close();
  }
}
