package org.ziggurat.format.bdv.read;

import java.util.List;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.storage.StoragePath;

/** The stored volumes of a dataset. Setups and time points go by their ids. */
interface Views {
  /** The container's format, as people know it. */
  String format();

  List<StoragePath> files();

  List<Integer> setups();

  List<Integer> timePoints(int setup);

  /** For each level of a setup, its reduction along x, y and z. */
  List<List<Double>> factors(int setup);

  ChunkedArray volume(int setup, int timePoint, int level);

  /** The numbers in those of some names that are a prefix and a number. */
  static List<Integer> idsIn(List<String> names, String prefix) {
    return names.stream()
        .filter(name -> name.matches(prefix + "\\d{1,9}"))
        .map(name -> Integer.valueOf(name.substring(prefix.length())))
        .toList();
  }
}
