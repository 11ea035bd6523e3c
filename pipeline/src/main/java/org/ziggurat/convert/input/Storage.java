package org.ziggurat.convert.input;

import java.nio.file.Path;
import java.util.List;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Nearness;
import org.ziggurat.storage.remote.RemotePath;
import org.ziggurat.util.Url;

/** The one choice between a disk and a server. */
public final class Storage {
  private Storage() {}

  /**
   * The path for a location; nothing is opened. A URL gives a path of a read-only file system,
   * which reaches its server as {@link Options#access()} says, and remembers what it has seen
   * there.
   */
  public static Path at(Location location, Settings settings) {
    return location.isUrl()
        ? RemotePath.of(Url.parse(location.text()).orElseThrow(), settings)
        : location.localPath().orElseGet(() -> Path.of(location.text()));
  }

  /** Lets cancelling cut short the waits for the servers of these paths. */
  public static void stopWaitingOnCancel(JobControl control, List<Path> paths) {
    for (Path path : paths) {
      if (Nearness.isRemote(path)) {
        control.onCancel(((RemotePath) path)::hurry);
      }
    }
  }
}
