package org.ziggurat.format.lif;

import java.util.Optional;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Leica's LIF, LOF and XLEF files. */
public final class LifFormat implements InputFormat {
  /** The kinds of file, which their first bytes tell apart. */
  enum Container {
    /** XML, and then a block for each image. */
    LIF,
    /** One block, and then its XML. */
    LOF,
    /** XML alone: an experiment, a folder of one (XLCF, XLLF) or an image (XLIF). */
    XLEF;

    static Optional<Container> of(String head) {
      if (head.startsWith("p\0\0\0") && head.startsWith("*", 8)) {
        if (head.startsWith("L\0M\0S\0_\0O\0", 13)) {
          return Optional.of(LOF);
        }
        return head.startsWith("<\0", 13) ? Optional.of(LIF) : Optional.empty();
      }
      // The text may be UTF-16, and may start with a byte-order mark and a declaration.
      String start = head.substring(0, Math.min(head.length(), 512)).replace("\0", "");
      int tag = start.indexOf('<');
      return tag >= 0 && tag <= 3 && start.contains("<LMSDataContainerHeader")
          ? Optional.of(XLEF)
          : Optional.empty();
    }
  }

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    Optional<Container> container = Container.of(input.head());
    if (container.isEmpty()
        || settings.getAll(Options.READER_OPTION).stream()
            .anyMatch(option -> option.getKey().startsWith("leicalif."))) {
      return Optional.empty();
    }
    DatasetBuilder builder = new DatasetBuilder(input.file(), "Leica " + container.get());
    builder.setFillGaps(settings.has(Options.FILL_GAPS));
    LifSeries series = new LifSeries(builder, settings);
    new LeicaProject(builder, series, settings.has(Options.KEEP_PRIVATE))
        .read(input.file(), container.get(), "", 0);
    builder.missingPlanes(series.missingPlanes());
    return Optional.of(builder.build());
  }
}
