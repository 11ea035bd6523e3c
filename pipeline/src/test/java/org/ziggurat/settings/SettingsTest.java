package org.ziggurat.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Coords;

class SettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--memory=1.5 GiB | --memory=1536m",
        "--compression=ZSTD | --compression=zstd:3",
        "--chunks= 1, 64 ,64 | --chunks=1,64,64",
        "--shards=None | --shards=none",
        "--series=5,0,1,2 | --series=5,0-2",
        "--crop=:9,3: | --crop=y=0:9,x=3:",
        "--axes=T,Y,X | --axes=tyx",
        "--voxel-size=,0.50,1e-1 | --voxel-size=,0.5,0.1",
        "--channel-names=<a&b>\\, c,=D | --channel-names=<a&b>\\, c,=D",
        "--channel-colours=#00FF00, ,0000ff | --channel-colours=00ff00,,0000ff",
        "--display-ranges=,-1.50 : 1e3 | --display-ranges=,-1.5:1000",
        "--overwrite | --overwrite"
      })
  void whatIsTypedHasOneStoredFormThatReadsBack(String typed, String stored) {
    Settings settings = Settings.parse(List.of(typed));
    assertThat(settings.toArguments()).containsExactly(stored);
    assertThat(Settings.parse(settings.toArguments())).isEqualTo(settings);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--memory=lots",
        "--memory=0",
        "--chunks=64,64",
        "--chunks=0,1,1",
        "--compression=gzip:10",
        "--levels=0",
        "--series=1,1",
        "--crop=x=5:5",
        "--axes=zzyx",
        "--voxel-size=NaN,1,1",
        "--colour=red"
      })
  void aMalformedValueIsWrongUsage(String typed) {
    assertThatThrownBy(() -> Settings.parse(List.of(typed))).isInstanceOf(SettingsException.class);
  }

  @Test
  void aPresetYieldsToWhatIsGiven() {
    Settings settings =
        Settings.parse(List.of("--preset=vizarr", "--chunks=1,256,256")).withPresetApplied();
    assertThat(settings.get(Options.CHUNKS)).hasValue(Coords.zyx(1, 256, 256));
    assertThat(settings.get(Options.DOWNSAMPLE_AXES)).hasValue(DownsampleAxes.XY);
  }
}
