package org.ziggurat.app.window;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.TKClipboard;
import java.io.File;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;

/** Sends the events of a drop, which a toolkit with no display cannot produce. */
final class Drops {
  private Drops() {}

  /** Call it on the JavaFX thread. Returns whether the drop was taken. */
  static boolean drop(Node target, List<Path> paths) {
    List<File> files = paths.stream().map(Path::toFile).toList();
    Object clipboard =
        Proxy.newProxyInstance(
            Drops.class.getClassLoader(),
            new Class<?>[] {TKClipboard.class},
            (_, method, arguments) ->
                switch (method.getName()) {
                  case "hasContent" -> DataFormat.FILES.equals(arguments[0]);
                  case "getContent" -> files;
                  case "getTransferModes" -> Set.of(TransferMode.COPY);
                  default -> null;
                });
    Dragboard board = DragboardHelper.createDragboard((TKClipboard) clipboard);
    DragEvent over =
        new DragEvent(DragEvent.DRAG_OVER, board, 0, 0, 0, 0, TransferMode.COPY, null, null, null);
    Event.fireEvent(target, over);
    if (over.isAccepted()) {
      Event.fireEvent(
          target,
          new DragEvent(
              DragEvent.DRAG_DROPPED, board, 0, 0, 0, 0, TransferMode.COPY, null, null, null));
    }
    return over.isAccepted();
  }
}
