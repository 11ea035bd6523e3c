package org.ziggurat.format;

import java.io.IOException;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;

/** A kind of file or folder that Ziggurat reads. */
public interface InputFormat {
  /**
   * Opens the input if its content is of this format, reading no pixels.
   *
   * @return nothing if the input is of some other format
   * @throws ZigguratException if it is of this format, but damaged or unsupported
   */
  Optional<Dataset> open(Probe input, Settings settings) throws IOException;

  /** The reader that gives an output of Ziggurat's with the images that were written to it. */
  default InputFormat forOwnOutputs() {
    return this;
  }
}
