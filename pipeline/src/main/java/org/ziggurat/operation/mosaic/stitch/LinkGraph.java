package org.ziggurat.operation.mosaic.stitch;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Nodes in space, and links that each state the offset between two of them. */
record LinkGraph(int nodes, List<Link> links) {
  private static final double PRECISION = 1e-6;

  /** Asks that {@code to} lie at z, y and x from {@code from}. */
  record Link(int from, int to, double weight, double z, double y, double x) {
    double along(int axis) {
      return axis == 0 ? z : axis == 1 ? y : x;
    }

    /** How far some positions, by axis and then by node, are from what this asks. */
    double error(double[][] positions) {
      double squares = 0;
      for (int axis = 0; axis < positions.length; axis++) {
        double miss = positions[axis][to] - positions[axis][from] - along(axis);
        squares += miss * miss;
      }
      return Math.sqrt(squares);
    }
  }

  /** For each node, the lowest one that a chain of links joins it to. */
  int[] groups() {
    int[] parents = IntStream.range(0, nodes).toArray();
    for (Link link : links) {
      int a = root(parents, link.from);
      int b = root(parents, link.to);
      parents[Math.max(a, b)] = Math.min(a, b);
    }
    return IntStream.range(0, nodes).map(node -> root(parents, node)).toArray();
  }

  private static int root(int[] parents, int node) {
    int at = node;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** The positions of least squared error, by axis and then by node. Each group's mean is 0. */
  double[][] solve() {
    return new double[][] {solve(0), solve(1), solve(2)};
  }

  /** Conjugate gradients on the graph's Laplacian. */
  private double[] solve(int axis) {
    double[] positions = new double[nodes];
    double[] residual = new double[nodes];
    for (Link link : links) {
      residual[link.to] += link.weight * link.along(axis);
      residual[link.from] -= link.weight * link.along(axis);
    }
    double[] direction = residual.clone();
    double[] response = new double[nodes];
    double squares = dot(residual, residual);
    for (int round = 0; squares > PRECISION * PRECISION && round < 10 * nodes; round++) {
      applyLaplacian(direction, response);
      double curvature = dot(direction, response);
      if (!(curvature > 0)) {
        break;
      }
      double step = squares / curvature;
      for (int node = 0; node < nodes; node++) {
        positions[node] += step * direction[node];
        residual[node] -= step * response[node];
      }
      double before = squares;
      squares = dot(residual, residual);
      for (int node = 0; node < nodes; node++) {
        direction[node] = residual[node] + squares / before * direction[node];
      }
    }
    return positions;
  }

  private void applyLaplacian(double[] values, double[] result) {
    Arrays.fill(result, 0);
    for (Link link : links) {
      double difference = link.weight * (values[link.to] - values[link.from]);
      result[link.to] += difference;
      result[link.from] -= difference;
    }
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
