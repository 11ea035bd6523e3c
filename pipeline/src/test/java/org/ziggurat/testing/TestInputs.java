package org.ziggurat.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;

/** Opens files as users do, for tests of formats whose datasets hold nothing open. */
public final class TestInputs {
  private TestInputs() {}

  public static Dataset open(Path path, String... options) {
    return Ziggurat.open(path.toString(), Settings.parse(List.of(options)));
  }

  /** The only image of an input. */
  public static Source image(Path path, String... options) {
    List<Series> series = open(path, options).series();
    assertThat(series).hasSize(1);
    return series.getFirst().image();
  }

  /** Checks that opening or reading fails with a sentence that has these words. */
  public static void assertRefused(Path path, String... words) {
    assertThatThrownBy(() -> open(path).series().forEach(series -> Voxels.readAll(series.image())))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContainingAll(words);
  }
}
