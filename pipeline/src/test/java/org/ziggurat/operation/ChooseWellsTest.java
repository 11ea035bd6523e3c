package org.ziggurat.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.image.WellName;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;

class ChooseWellsTest {
  private static final List<String> WELLS = List.of("A1", "A2", "A2", "B1", "B7", "AA3");

  private static Dataset plate() {
    return Outputs.dataset(
            WELLS.stream()
                .map(name -> Outputs.random(name, Coords.ONES, VoxelType.UINT8, 1))
                .toArray(Source[]::new))
        .withPlate(
            Optional.of(
                WellName.plate(
                    "p", WELLS.stream().map(WellName::parse).toList(), new WellName(32, 48))));
  }

  private static Dataset choose(Dataset input, String... options) {
    return Operations.apply(input, Settings.parse(List.of(options)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A1:B6|A1 A2 A2 B1",
        "b06 - a01|A1 A2 A2 B1",
        "B7, A1|A1 B7",
        "B|B1 B7",
        "2:3|A2 A2 AA3",
        "B:AA,1|A1 B1 B7 AA3",
        "aa3|AA3"
      })
  void keepsTheChosenWellsAsAPlate(String wells, String kept) {
    Dataset chosen = choose(plate(), "--wells=" + wells);
    assertThat(chosen.sources().stream().map(source -> source.info().name()))
        .containsExactly(kept.split(" ", -1));
    Plate plate = chosen.plate().orElseThrow();
    for (Plate.Well well : plate.wells()) {
      assertThat(well.fields())
          .allMatch(
              field ->
                  chosen
                      .sources()
                      .get(field)
                      .info()
                      .name()
                      .equals(WellName.of(plate, well).toString()));
    }
    Settings settings = Settings.parse(List.of("--wells=" + wells));
    assertThat(Settings.parse(List.of("--wells=" + settings.get(Options.WELLS).orElseThrow())))
        .isEqualTo(settings);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "A1:", "A1,,B2", "A:3", "A1:B2:C3", "1A", "A1234"})
  void otherTextIsRefused(String wells) {
    assertThatThrownBy(() -> Settings.parse(List.of("--wells=" + wells)))
        .isInstanceOf(SettingsException.class);
  }

  @Test
  void aChoiceThatCannotApplyIsRefused() {
    assertThatThrownBy(() -> choose(plate(), "--wells=A1,C3"))
        .hasMessageContainingAll("C3", "A1:A2,B1,B7,AA3");
    assertThatThrownBy(() -> choose(plate(), "--wells=A1", "--series=0"))
        .hasMessageContaining("leave one out");
    assertThatThrownBy(() -> choose(plate().withPlate(Optional.empty()), "--wells=A1"))
        .hasMessageContaining("needs a plate");
  }

  @Test
  void aPlateThatListsOnlySomeRowsIsKnownByItsLabels() {
    Plate plate =
        new Plate("", List.of("c"), List.of("05"), List.of(new Plate.Well(0, 0, List.of(0))));
    assertThat(WellName.of(plate, plate.wells().getFirst())).hasToString("C5");
  }
}
