package org.ziggurat.format.hdf5.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

/** The files that {@code make_fixtures.py} writes, and the values in them. */
public final class Hdf5Fixtures {
  private Hdf5Fixtures() {}

  public static Path unpack(String name, Path folder) throws IOException {
    try (InputStream in =
        new GZIPInputStream(requireNonNull(Hdf5Fixtures.class.getResourceAsStream(name + ".gz")))) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  public static Block ramp(Coords shape, VoxelType type, int plus) {
    Block block = Voxels.zeros(Box.of(shape), type);
    StoredType element = new StoredType(type, type.bytes(), LITTLE_ENDIAN);
    for (long i = 0; i < shape.volume(); i++) {
      type.setBits(block.voxels(), i, element.bitsOf((double) (i * 7 % 101 + plus)));
    }
    return block;
  }
}
