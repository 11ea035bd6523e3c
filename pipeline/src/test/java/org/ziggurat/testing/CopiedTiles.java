package org.ziggurat.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** Checks that a slide format's compressed tiles reach an OME-TIFF as they are. */
public final class CopiedTiles {
  private CopiedTiles() {}

  /** Converts with the default settings, into a file beside the input. */
  public static void check(Path input) {
    Path output = input.resolveSibling("copied.ome.tif");
    Outputs.convert(input, output);

    CodedTiles offered = TestInputs.image(input).codedTiles().orElseThrow();
    Source copy = TestInputs.image(output);
    CodedTiles stored = copy.codedTiles().orElseThrow();
    try (CodedTiles.Reader before = offered.readers().apply(new ReadMeter());
        CodedTiles.Reader after = stored.readers().apply(new ReadMeter())) {
      for (Coords index : copy.info().bounds().cells(offered.shape()).positions()) {
        MemorySegment written = after.read(index).orElseThrow();
        before
            .read(index)
            .ifPresent(
                tile -> assertThat(written.mismatch(tile)).as("tile %s", index).isNegative());
      }
    }
    SourceContract.check(copy, Outputs.read(input));
    Outputs.verify(input, output);
  }
}
