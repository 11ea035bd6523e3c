package org.ziggurat.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.Voxels;

/** An image, the ways to convert it, and a short patience with servers. */
public abstract class RemoteFixture {
  static final String TIMEOUT = "ziggurat.remote.timeoutMillis";

  @TempDir Path folder;
  public final Block image = Voxels.random(new Coords(1, 2, 9, 150, 200), VoxelType.UINT16, 1);

  @AfterEach
  void restorePatience() {
    System.clearProperty(TIMEOUT);
  }

  static Settings options(String... arguments) {
    return Settings.parse(List.of(arguments));
  }

  static Conversion prepare(Block voxels, String output, Settings settings) {
    Dataset dataset =
        SmallTasks.datasetOf(
            new MemorySource(voxels, voxels.box().shape().min(Coords.zyx(1, 1, 1 << 20))));
    return Conversion.prepare(new Job("cells", output, settings), dataset);
  }

  static Progress write(Block voxels, String output, Settings settings) {
    try (Conversion conversion = prepare(voxels, output, settings)) {
      return conversion.run();
    }
  }

  /** Writes the image to a disk. */
  Path local(String name, String... arguments) {
    Path path = folder.resolve(name);
    write(image, path.toString(), options(arguments).with(Options.NO_SYNC, true));
    return path;
  }

  static Block read(String location, Settings settings) {
    try (Dataset dataset = Ziggurat.open(location, settings)) {
      return Voxels.readAll(dataset.series().getFirst().image());
    }
  }

  /** Checks for a sentence with these words, and returns all that a log would hold of it. */
  static String assertFails(Runnable action, String... words) {
    Throwable thrown = catchThrowable(action::run);
    assertThat(thrown).isInstanceOf(ZigguratException.class).hasMessageContainingAll(words);
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
