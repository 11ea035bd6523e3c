package org.ziggurat.app.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Location;

class OutputNamesTest {
  @ParameterizedTest
  @CsvSource({
    "/d/day1/a.tif /d/day2/a.tif, day1_a day2_a",
    "/d/day1/raw/a.ome.tif /e/day2/raw/a.tif, day1_a day2_a",
    "/d/x/1/a.tif /d/x/2/a.tif /d/y/1/a.tif, x_1_a x_2_a y_1_a",
    "/d/x/a.tif /d/a.tif, x_a d_a",
    "/d/a.tif /d/a.czi, a_tif a_czi",
    "/d/x/a.tif /d/x/a.czi /d/y/a.tif, x_a_tif x_a_czi y_a",
    "/d/.x/a.tif /d/y/a.tif, x_a y_a",
    "s3://one/a.zarr https://me:secret@localhost:81/a.zarr?key=1, one_a localhost81_a",
    "/d/a.tif, a"
  })
  void inputsOfOneNameAreToldApartByWhatDiffers(String inputs, String stems) {
    List<Location> locations = Stream.of(inputs.split(" ")).map(Location::new).toList();

    Map<Location, String> found = OutputNames.distinctStems(Set.copyOf(locations));

    assertThat(locations).map(found::get).containsExactly(stems.split(" "));
  }
}
