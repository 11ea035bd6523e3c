package org.ziggurat.app.window;

import java.util.List;
import org.ziggurat.app.instance.SingleInstance;

/** Opens the window. JavaFX is loaded only by a call to {@link #launch}. */
public final class Desktop {
  private Desktop() {}

  /** Shows the window with these inputs in its queue, and returns when it has been closed. */
  public static void launch(List<String> files, SingleInstance instance) {
    WindowApplication.run(files, instance);
  }
}
