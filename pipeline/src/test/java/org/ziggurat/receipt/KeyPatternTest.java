package org.ziggurat.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyPatternTest {
  private final KeyPattern pattern = new KeyPattern("s{0..11}/z{000..120}.tif");

  @Test
  void everyKeyMatchesAtItsOwnIndex() {
    assertThat(pattern.count()).isEqualTo(12 * 121);
    assertThat(pattern.key(122)).isEqualTo("s1/z001.tif");
    for (long index = 0; index < pattern.count(); index++) {
      assertThat(pattern.indexOf(pattern.match(pattern.key(index)))).isEqualTo(index);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s12/z000.tif",
        "s01/z000.tif",
        "s1/z121.tif",
        "s1/z01.tif",
        "s1/z0001.tif",
        "s/z000.tif",
        "s1/z000.tif.bak",
        "s1/z000",
        "s1",
        "s-1/z000.tif",
        "s99999999999999999999/z000.tif"
      })
  void aKeyThatIsNearlyOneOfThemIsNot(String key) {
    assertThat(pattern.match(key)).isNull();
  }

  @Test
  void onlyFoldersOnTheWayLeadToKeys() {
    assertThat(pattern.leadsThrough("s11")).isTrue();
    assertThat(List.of("s", "s12", "s1/z", "s1/z000.tif", "t")).noneMatch(pattern::leadsThrough);
  }
}
