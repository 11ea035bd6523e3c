package org.ziggurat.app.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;

class WindowWordingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--deskew needs the pixel size; add --voxel-size. | “Deskew angle” needs the pixel size;"
            + " set “Voxel size”. | voxel-size",
        "a lacks b; pass --fill-gaps. | a lacks b; tick “Go on without missing parts”. | fill-gaps",
        "No shards; leave out --shards, or use --format ome-zarr-0.5. | No shards; clear “Shard"
            + " size”, or use “Format: OME-Zarr 0.5”. | shards",
        "--mosaic stitch joins them. | “Tiles: Stitch” joins them. | mosaic",
        "--crop z=10:20,x=0: reaches outside a. | “Crop” reaches outside a. | crop",
        "/data/a --crop.tif and b--axes stay --unknown; give --grid too. | /data/a --crop.tif and"
            + " b--axes stay --unknown; set “Grid” too. | grid"
      })
  void flagsBecomeLabelsThatLeadToTheRemedy(String sentence, String reworded, String remedy) {
    assertThat(WindowWording.of(sentence)).isEqualTo(reworded);
    assertThat(WindowWording.remedies(reworded).getFirst().name()).isEqualTo(remedy);
  }

  @Test
  void eachOptionIsFoundByItsLabel() {
    for (Option<?> option : Options.all()) {
      assertThat(WindowWording.remedies(WindowWording.of("Check " + option + ".")))
          .containsExactly(option);
    }
  }
}
