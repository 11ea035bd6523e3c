package org.ziggurat.convert.input;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelFiles;

class KeyScannerTest {
  @TempDir Path folder;

  /** An array of bytes with a chunk for each, whose keys follow a format such as {@code %d.%d}. */
  private VoxelFiles array(String keyFormat, int side, Box box) throws IOException {
    boolean isN5 = keyFormat.startsWith("%3");
    String metadata =
        isN5
            ? """
            {"dimensions": [SIDE, SIDE, SIDE], "blockSize": [1, 1, 1], "dataType": "uint8",
             "compression": {"type": "raw"}}
            """
            : """
            {"zarr_format": 3, "node_type": "array", "shape": [SIDE, SIDE, SIDE], "fill_value": 0,
             "data_type": "uint8", "codecs": [{"name": "bytes"}], "dimension_names": ["z", "y", "x"],
             "chunk_grid": {"name": "regular", "configuration": {"chunk_shape": [1, 1, 1]}},
             "chunk_key_encoding": {"name": "ENCODING", "configuration": {"separator": "SLASH"}}}
            """;
    Files.writeString(
        folder.resolve(isN5 ? "attributes.json" : "zarr.json"),
        metadata
            .replace("SIDE", Integer.toString(side))
            .replace("ENCODING", keyFormat.startsWith("c") ? "default" : "v2")
            .replace("SLASH", keyFormat.contains("/") ? "/" : "."));
    try (Dataset dataset = Ziggurat.open(folder.toString())) {
      return dataset.sources().getFirst().files(box).getFirst();
    }
  }

  private void touch(String key) throws IOException {
    Files.createDirectories(requireNonNull(folder.resolve(key).getParent()));
    Files.createFile(folder.resolve(key));
  }

  private Map<String, Long> scan(VoxelFiles files) {
    Map<String, Long> visited = new HashMap<>();
    new KeyScanner(files, folder, (key, index) -> assertThat(visited.put(key, index)).isNull())
        .run();
    return visited;
  }

  @ParameterizedTest
  @ValueSource(strings = {"c/%d/%d/%d", "c.%d.%d.%d", "%d/%d/%d", "%d.%d.%d", "%3$d/%2$d/%1$d"})
  void listingFindsWhatLookingUpEveryKeyOfACropWould(String keyFormat) throws IOException {
    for (Coords at : Box.of(Coords.zyx(7, 7, 7)).positions()) {
      if ((at.z() + 2 * at.y() + 3 * at.x()) % 5 == 0) {
        touch(keyFormat.formatted(at.z(), at.y(), at.x()));
      }
    }
    touch(keyFormat.formatted(2, 2, 2) + ".partial");
    touch(keyFormat.formatted(2, 2, 2).replace("2", "02"));
    VoxelFiles files = array(keyFormat, 6, new Box(new Coords(0, 0, 1, 2, 0), Coords.zyx(5, 6, 3)));

    List<String> keys = files.keys().get().toList();
    Map<String, Long> expected = new HashMap<>();
    keys.stream()
        .filter(key -> Files.exists(folder.resolve(key)))
        .forEach(key -> expected.put(key, (long) keys.indexOf(key)));
    assertThat(scan(files)).isNotEmpty().isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"c/%d/%d/%d", "%d.%d.%d"})
  void absentChunksAreNotVisited(String keyFormat) throws IOException {
    String key = keyFormat.formatted(7, 8, 999);
    touch(key);
    VoxelFiles files = array(keyFormat, 1000, Box.of(Coords.zyx(1000, 1000, 1000)));

    assertThat(scan(files)).isEqualTo(Map.of(key, 7_008_999L));
  }
}
