package org.ziggurat.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.ziggurat.engine.Sink;
import org.ziggurat.image.Dataset;
import org.ziggurat.json.JsonValue;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.store.Store;

/** All that the planner and a conversion need to know of one output format. */
public interface OutputDriver {
  OutputFormat format();

  Compression usualCompression();

  boolean hasShards();

  /** The most memory that one thread's writer holds. */
  long writerBytes(Compression compression, Pyramid pyramid);

  /** A sink that writes the plan's pyramids, which are those of the dataset, into a store. */
  Sink newSink(Plan plan, Dataset dataset, Store store);

  /** Whether a path holds a finished output of this format and nothing of anyone else's. */
  boolean isOutput(Path path) throws IOException;

  /** The receipt that a sink was given, if the path holds a finished output that has one. */
  Optional<JsonValue> readReceipt(Path path) throws IOException;
}
