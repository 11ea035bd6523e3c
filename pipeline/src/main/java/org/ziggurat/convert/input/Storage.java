package org.ziggurat.convert.input;

import java.nio.file.Path;
import java.util.List;
import org.ziggurat.image.Location;
import org.ziggurat.image.SourceFile;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.ServerPath;
import org.ziggurat.util.Url;

/** The one choice between a disk and a server. */
public final class Storage {
  private Storage() {}

  /**
   * The path for a location; nothing is opened. A URL's server is reached as {@link
   * Options#access()} says.
   */
  public static StoragePath at(Location location, Settings settings) {
    return location.isUrl()
        ? ServerPath.of(Url.parse(location.text()).orElseThrow(), settings)
        : StoragePath.of(location.localPath().orElseGet(() -> Path.of(location.text())));
  }

  /** Lets cancelling cut short the waits for the servers of these paths. */
  public static void stopWaitingOnCancel(JobControl control, List<? extends SourceFile> paths) {
    for (SourceFile path : paths) {
      if (path instanceof ServerPath remote) {
        control.onCancel(remote::stopWaiting);
      }
    }
  }
}
