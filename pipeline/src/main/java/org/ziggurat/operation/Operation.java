package org.ziggurat.operation;

import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Dataset;

/**
 * One step between reading and planning, such as a crop or a deskew. It reads no voxels: it gives a
 * dataset whose sources wrap the input's, and so any operation may follow any other.
 */
@FunctionalInterface
public interface Operation {
  /**
   * The result, which shares the input's open files. Closing it closes the input.
   *
   * @throws SettingsException if the operation does not fit the input
   */
  Dataset apply(Dataset input);
}
