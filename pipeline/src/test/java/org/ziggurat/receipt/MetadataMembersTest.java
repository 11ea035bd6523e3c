package org.ziggurat.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ziggurat.util.json.Json;

/** A receipt is made from a tree, and checked against the file that was written from it. */
class MetadataMembersTest {
  static Stream<Object> scalars() {
    return Stream.of(
        1,
        Long.MAX_VALUE,
        (short) -3,
        0.1,
        -0.0,
        0.1f,
        Double.NaN,
        Double.NEGATIVE_INFINITY,
        Float.NaN,
        Float.POSITIVE_INFINITY,
        new BigDecimal("0.1234567890123456789"),
        BigInteger.TEN.pow(30),
        true,
        "NaN",
        "µm");
  }

  @ParameterizedTest
  @MethodSource("scalars")
  void aTreeHasTheChecksumsOfItsFile(Object scalar) {
    List<Object> column = new ArrayList<>(Collections.nCopies(2000, 0.25));
    column.set(7, scalar);
    Object tree = Map.of("alone", scalar, "few", List.of(2, scalar), "column", column);

    assertThat(checksums(tree)).hasSize(3).isEqualTo(checksums(Json.write(tree)));
  }

  private static Map<String, Integer> checksums(Object document) {
    return new MetadataMembers(document, "zarr.json", null).checksums;
  }
}
