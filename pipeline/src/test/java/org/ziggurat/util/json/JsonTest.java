package org.ziggurat.util.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ziggurat.error.ZigguratException;

class JsonTest {
  @Test
  void onlyWhatCanBeReadAgainIsWritten() {
    assertThat(Json.read(Json.write(nested(100)), "zarr.json").raw()).isEqualTo(nested(100));
    assertThatThrownBy(() -> Json.write(nested(101)))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContaining("more than 100 deep");
  }

  @Test
  void oneLineHasTheSameLimit() {
    assertThat(Json.writeAscii(nested(100)))
        .isEqualTo("[".repeat(100) + "\"leaf\"" + "]".repeat(100));
    assertThatThrownBy(() -> Json.writeAscii(nested(101)))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContaining("more than 100 deep");
  }

  private static Object nested(int depth) {
    return depth == 0 ? "leaf" : List.of(nested(depth - 1));
  }
}
