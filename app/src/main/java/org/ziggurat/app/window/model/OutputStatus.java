package org.ziggurat.app.window.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Location;

/** Whether an output exists, and whether its folder is writable and has room. */
record OutputStatus(boolean exists, boolean writable, OptionalLong freeBytes) {
  /** Asks the nearest folder that exists. A bucket has no size limit, and is assumed writable. */
  static OutputStatus of(Job job) {
    Location output = new Location(job.output());
    boolean exists = Ziggurat.exists(output, job.settings());
    if (output.isUrl()) {
      return new OutputStatus(exists, true, OptionalLong.empty());
    }
    Path folder = output.localPath().orElseThrow().getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    long free = folder == null ? 0 : folder.toFile().getUsableSpace();
    return new OutputStatus(
        exists,
        folder != null && Files.isDirectory(folder) && Files.isWritable(folder),
        free > 0 ? OptionalLong.of(free) : OptionalLong.empty());
  }
}
