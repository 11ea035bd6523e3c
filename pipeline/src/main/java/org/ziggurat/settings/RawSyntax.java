package org.ziggurat.settings;

import java.util.List;
import java.util.stream.Collectors;
import org.ziggurat.image.Axis;

/** The text of the options that describe a file of bare voxels. */
final class RawSyntax {
  private RawSyntax() {}

  /** Commas only: sizes with an x between them are usually meant width first. */
  static Syntax<List<Long>> shape() {
    Syntax<List<Long>> syntax =
        Syntax.of(
            "Z,Y,X",
            "two to five sizes with the slowest first, such as 300,1024,2048",
            text -> {
              List<Long> sizes =
                  Syntax.parts(text).stream().map(part -> (long) Integer.parseInt(part)).toList();
              boolean fits = sizes.size() >= 2 && sizes.size() <= Axis.ALL.size();
              return Syntax.require(fits && sizes.stream().allMatch(size -> size > 0), sizes);
            });
    return syntax.printing(
        sizes -> sizes.stream().map(Object::toString).collect(Collectors.joining(",")));
  }

  static Syntax<Long> offset() {
    return Syntax.of(
        "BYTES",
        "a number of bytes, such as 512",
        text -> {
          long bytes = Long.parseLong(text.strip());
          return Syntax.require(bytes >= 0 && bytes < 1L << 60, bytes);
        });
  }
}
