package org.ziggurat.convert.resume;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.ziggurat.storage.StoragePath;

class ResumeKeyTest {
  private static final StoragePath OUTPUT = StoragePath.of(Path.of("out.zarr"));
  private static final ResumeKey BEGUN = new ResumeKey("stamp", "--levels=2", "tasks");

  @Test
  void whatVersion1BeganThroughBioFormatsIsFinishedThroughIt() {
    ResumeKey builtIn = new ResumeKey("stamp", "--levels=2", ResumeKey.OTHER_READER);
    ResumeKey plugIn = new ResumeKey("stamp", "--levels=2\n--bio-formats", "tasks");
    assertThatThrownBy(() -> builtIn.requireSameAsVersion1(BEGUN, OUTPUT))
        .hasMessageContaining("add --bio-formats");
    assertThatCode(() -> plugIn.requireSameAsVersion1(BEGUN, OUTPUT)).doesNotThrowAnyException();
    assertThatThrownBy(() -> plugIn.requireSame(BEGUN, OUTPUT)).hasMessageContaining("settings");
  }
}
