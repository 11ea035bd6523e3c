package org.ziggurat.app.window;

import javafx.beans.binding.BooleanExpression;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.SettingsForm;

/** Undoes and redoes changes to the selected image's settings. */
final class EditMenu extends Menu {
  private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");
  private static final KeyCombination REDO = KeyCombination.valueOf("Shortcut+Shift+Z");

  EditMenu(MainModel model) {
    super("_Edit");
    SettingsForm form = model.form();
    BooleanExpression asking = model.messages().promptProperty().isNotNull();
    getItems()
        .addAll(
            item("Undo", UNDO, form::undo, form.canUndoProperty().not().or(asking)),
            item("Redo", REDO, form::redo, form.canRedoProperty().not().or(asking)));
  }

  /** Acts on the menu's keys before a text field does, which would undo only its own text. */
  static void takeShortcut(KeyEvent event, SettingsForm form) {
    if (UNDO.match(event)) {
      form.undo();
      event.consume();
    } else if (REDO.match(event)) {
      form.redo();
      event.consume();
    }
  }

  private static MenuItem item(
      String text, KeyCombination keys, Runnable action, BooleanExpression disabled) {
    MenuItem item = new MenuItem(text);
    item.setAccelerator(keys);
    item.setOnAction(_ -> action.run());
    item.disableProperty().bind(disabled);
    return item;
  }
}
