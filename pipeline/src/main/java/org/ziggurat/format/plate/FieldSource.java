package org.ziggurat.format.plate;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.tiff.TiffPlanes;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.storage.StoragePath;

/** One field of a plate, whose planes are each a TIFF file. */
final class FieldSource implements Source {
  private final ImageInfo info;
  private final Layout plane;
  private final StoragePath folder;
  private final @Nullable String[] names;

  /**
   * Keeps the array.
   *
   * @param plane the layout of one file
   * @param names each plane's path below the folder, with z fastest; null if it reads as zeros
   */
  FieldSource(ImageInfo info, Layout plane, StoragePath folder, @Nullable String[] names) {
    this.info = info;
    this.plane = plane;
    this.folder = folder;
    this.names = names;
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    long files = Stream.of(names).filter(Objects::nonNull).count();
    return Layout.of(plane.block(), plane.storedBytes() * files, plane.readerBytes());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    TiffPlanes files = new TiffPlanes(meter);
    return Reader.of(
        into -> {
          for (Coords index : into.box().cells(planeShape()).positions()) {
            String name = nameAt(index);
            Box place = Box.cell(index, planeShape());
            if (name == null) {
              into.clear(place);
            } else {
              files.read(folder.resolve(name), place, into);
            }
          }
        },
        files::close);
  }

  @Override
  public boolean isAcquired(Box region) {
    return namesIn(region).findAny().isPresent();
  }

  @Override
  public List<VoxelFiles> files(Box region) {
    return List.of(new VoxelFiles(folder, () -> namesIn(region), false, ""));
  }

  private Coords planeShape() {
    return Coords.zyx(1, info.shape().y(), info.shape().x());
  }

  private @Nullable String nameAt(Coords index) {
    return names[(int) info.shape().floorDiv(planeShape()).indexOf(index)];
  }

  private Stream<String> namesIn(Box region) {
    return StreamSupport.stream(region.cells(planeShape()).positions().spliterator(), false)
        .flatMap(index -> Stream.ofNullable(nameAt(index)));
  }
}
