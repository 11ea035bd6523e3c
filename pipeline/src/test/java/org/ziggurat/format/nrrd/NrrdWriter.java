package org.ziggurat.format.nrrd;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

/** Writes NRRD files from their fields. */
public final class NrrdWriter {
  private NrrdWriter() {}

  /** With {@code |} between the lines of the header. */
  static byte[] file(String fields, byte[] data) {
    String header = "NRRD0005\n# A comment\n" + fields.replace('|', '\n') + "\n\n";
    return Volumes.join(header.getBytes(StandardCharsets.UTF_8), data);
  }

  public static Map<String, byte[]> seeds() throws IOException {
    byte[] voxels = Volumes.bytes(Voxels.random(Coords.zyx(3, 4, 2), VoxelType.INT16, 1));
    String common = "type: short|dimension: 3|sizes: 2 4 3|endian: big|";
    String space = "space: LPS|space directions: (1,0,0) (0,2,1) (0,0,3)|space origin: (1,2,3)|";
    return Map.of(
        "gzip.nrrd", file(common + space + "encoding: gzip", Volumes.gzip(voxels)),
        "bzip2.nrrd", file(common + "spacings: 1 2 3|encoding: bz2", Volumes.bzip2(voxels)),
        "text.nrrd",
            file(
                common + "kinds: list domain time|encoding: text",
                "-12 ".repeat(24).getBytes(StandardCharsets.UTF_8)),
        "detached/detached.nhdr",
            file(common + "encoding: raw|byte skip: -1|data file: z%02d.raw 1 1 1", new byte[0]),
        "detached/z01.raw", voxels);
  }
}
