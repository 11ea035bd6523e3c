package org.ziggurat.operation.mosaic.stitch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.testing.Specimen.at;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

class PositionSolverTest {

  @ParameterizedTest
  @CsvSource({"2, 0, 20", "3, 5, 9", "8, 50, 6", "8, 0, 30"})
  void aMatchThatContradictsTheOthersIsDropped(int side, int wrong, int error) {
    List<Coords> stage =
        IntStream.range(0, side * side)
            .mapToObj(i -> at(0, i / side * 90L, i % side * 90L))
            .toList();
    List<Coords> moves =
        IntStream.range(0, stage.size()).mapToObj(i -> at(0, i * 5 % 7, i * 3 % 5)).toList();
    List<Neighbours> pairs =
        Neighbours.among(stage.stream().map(at -> Box.at(at, Coords.zyx(1, 100, 100))).toList());
    List<Match> matches = new ArrayList<>();
    for (Neighbours pair : pairs) {
      Coords right = moves.get(pair.to()).minus(moves.get(pair.from()));
      matches.add(
          matches.size() == wrong
              ? new Match(right.plus(at(0, 0, error)), 0.7, 100, 9)
              : new Match(right, 0.9, 200, 20));
    }

    PositionSolver.Solution solution = PositionSolver.solve(stage, pairs, matches);

    assertThat(pairs).hasSize(2 * side * (side - 1));
    assertThat(solution.seams())
        .filteredOn(seam -> !seam.isUsed())
        .containsExactly(solution.seams().get(wrong));
    assertThat(
            IntStream.range(0, stage.size())
                .mapToObj(i -> solution.positions().get(i).minus(stage.get(i)).minus(moves.get(i)))
                .distinct())
        .hasSize(1);
  }
}
