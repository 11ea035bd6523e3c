package org.ziggurat.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.format.chunked.Fixtures;
import org.ziggurat.plan.Plan;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.TestInputs;

/** A sparse array can describe nearly a petabyte in a hundred bytes, and still be valid. */
class HugeSparseArrayTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "30000000,30000000|1000,1000",
        "90000,90000,90000|100,100,100",
        "900000000000,30,30|7,30,30",
        "900000000,1000000|3,1000000"
      })
  void anArrayOfNearlyAPetabyteIsPlanned(String shape, String chunks, @TempDir Path folder) {
    Fixtures.json(
        folder.resolve(".zarray"),
        "{'zarr_format':2,'shape':[%s],'chunks':[%s],'dtype':'|u1','order':'C','compressor':{'id':'zlib'},'fill_value':0}"
            .formatted(shape, chunks));
    Plan plan = Ziggurat.plan(TestInputs.open(folder), Settings.parse(List.of("--memory=1g")));
    assertThat(plan.costs().outputBytes()).isGreaterThan(700_000_000_000_000L);
    assertThat(plan.costs().memoryBytes()).isLessThanOrEqualTo(1L << 30);
  }
}
