package org.ziggurat.app.window.model;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.ziggurat.Job;
import org.ziggurat.Locations;

/** What the disk says of the place where an output will go. */
record OutputStatus(boolean exists, boolean writable, OptionalLong freeBytes) {
  /**
   * Asks the nearest folder that exists. A bucket has no size, and only writing tests its rules.
   */
  static OutputStatus of(Job job) {
    Path output = Locations.toPath(job.output(), job.settings());
    if (Locations.isUrl(job.output())) {
      return new OutputStatus(Files.exists(output), true, OptionalLong.empty());
    }
    Path folder = output.getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    long free = folder == null ? 0 : folder.toFile().getUsableSpace();
    return new OutputStatus(
        Files.exists(output, LinkOption.NOFOLLOW_LINKS),
        folder != null && Files.isDirectory(folder) && Files.isWritable(folder),
        free > 0 ? OptionalLong.of(free) : OptionalLong.empty());
  }
}
