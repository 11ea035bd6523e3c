package org.ziggurat.testing;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** A known image with detail everywhere, to cut into tiles. */
public final class Specimen {
  private Specimen() {}

  /** Grains of two voxels each way, with values from 0 to 255. */
  public static Block grains(Coords shape, VoxelType type, long seed) {
    Block grains = Voxels.random(shape, VoxelType.UINT8, seed);
    return computed(shape, type, at -> grains.valueAt(at.floorDiv(Coords.zyx(2, 2, 2))));
  }

  /** An image of an integer type or of float32. */
  public static Block computed(Coords shape, VoxelType type, ToDoubleFunction<Coords> value) {
    Block block = Voxels.zeros(Box.of(shape), type);
    long index = 0;
    for (Coords at : block.box().positions()) {
      double number = value.applyAsDouble(at);
      long bits = type.isFloat() ? Float.floatToRawIntBits((float) number) : Math.round(number);
      type.setBits(block.voxels(), index++, bits);
    }
    return block;
  }

  public static Coords at(long z, long y, long x) {
    return new Coords(0, 0, z, y, x);
  }

  /** A box of an image, as an image of its own. */
  public static Block tile(Block whole, Coords position, Coords shape) {
    return Voxels.crop(whole, Box.at(position, shape)).translate(Coords.ZEROS.minus(position));
  }

  /** What some tiles saw of an image, with zeros elsewhere. */
  public static Block seenBy(Block whole, List<Coords> positions, Coords shape) {
    Coords least = positions.stream().reduce(Coords::min).orElseThrow();
    Coords end = positions.stream().reduce(Coords::max).orElseThrow().plus(shape);
    Block seen = Voxels.zeros(new Box(least, end), whole.type());
    positions.forEach(position -> seen.copyFrom(Voxels.crop(whole, Box.at(position, shape))));
    return seen.translate(Coords.ZEROS.minus(least));
  }

  /** Saves one plane of uint8. */
  public static Path savePng(Block plane, Path file) throws IOException {
    Coords shape = plane.box().shape();
    BufferedImage image =
        new BufferedImage((int) shape.x(), (int) shape.y(), BufferedImage.TYPE_BYTE_GRAY);
    image
        .getRaster()
        .setDataElements(
            0,
            0,
            image.getWidth(),
            image.getHeight(),
            plane.voxels().toArray(ValueLayout.JAVA_BYTE));
    Files.createDirectories(file.getParent());
    return Files.write(file, Pictures.encode(image, "png", _ -> {}));
  }

  /** Saves tiles as {@code tile0.png} and so on, and returns the list that states their places. */
  public static Path saveTiles(
      Block whole, List<Coords> real, List<Coords> stated, Coords shape, Path folder)
      throws IOException {
    StringBuilder list = new StringBuilder("dim = 2\n");
    for (int i = 0; i < real.size(); i++) {
      savePng(tile(whole, real.get(i), shape), folder.resolve("tile" + i + ".png"));
      list.append("tile%s.png; ; (%s, %s)\n".formatted(i, stated.get(i).x(), stated.get(i).y()));
    }
    return Files.writeString(folder.resolve("TileConfiguration.txt"), list);
  }
}
