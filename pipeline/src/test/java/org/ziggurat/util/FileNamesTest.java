package org.ziggurat.util;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
  @ParameterizedTest
  @CsvSource({
    "a.tif,a",
    "a.OME.TIFF,a",
    "a.b.ome.zarr,a.b",
    "a.companion.ome,a",
    "a.nii.gz,a",
    "a.map.bz2,a",
    "a.img.gz,a",
    "a.st,a",
    "a.czi,a",
    "v0.4-plate,v0.4-plate",
    "scan.001,scan.001",
    "scan.z01,scan.z01",
    "a.gz,a.gz",
    ".tif,.tif",
    ".ome.tif,.ome"
  })
  void onlyAnImageEndingIsRemoved(String name, String stem) {
    assertThat(FileNames.stem(name)).isEqualTo(stem);
  }

  @ParameterizedTest
  @CsvSource({"a.CZI,true", "a.nii.gz,true", "a.ome.xml,true", "a.xml,false", "a.png,false"})
  void onlySomeEndingsSuggestBioFormats(String name, boolean expected) {
    assertThat(FileNames.hasVendorEnding(name)).isEqualTo(expected);
  }
}
