package org.ziggurat.format.dicom;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

/** What the DICOM tests ask of an image. */
final class DicomChecks {
  private DicomChecks() {}

  /** Holds a source to its contract, with these values in t,c,z,y,x order. */
  static void assertVoxels(Source source, Coords shape, long... values) {
    assertThat(source.info().shape()).isEqualTo(shape);
    assertThat(values).hasSize((int) shape.volume());
    Block expected = Voxels.zeros(Box.of(shape), source.info().type());
    for (int i = 0; i < values.length; i++) {
      expected.type().setBits(expected.voxels(), i, values[i]);
    }
    SourceContract.check(source, expected);
  }

  /** Checks the planes' t, c and z, and each one's first value. */
  static void assertPlanes(Source source, int t, int c, int z, int... firsts) {
    Coords planes = new Coords(t, c, z, 1, 1);
    assertThat(source.info().shape().with(Axis.Y, 1).with(Axis.X, 1)).isEqualTo(planes);
    Block all = Voxels.readAll(source);
    assertThat(
            IntStream.range(0, t * c * z)
                .map(i -> (int) all.valueAt(planes.positionOf(i)))
                .toArray())
        .containsExactly(firsts);
  }

  /** Writes files without endings into a new folder, named in falling order. */
  static Path folderOf(Path parent, DicomWriter... files) throws IOException {
    Path folder = Files.createTempDirectory(parent, "scan");
    for (int i = 0; i < files.length; i++) {
      files[i].write(folder.resolve("IM" + (99 - i)));
    }
    return folder;
  }
}
