package org.ziggurat.app.window.model;

import java.util.Locale;

/** Something that the user can choose to do, and the words on its button. */
public record Action(String label, Runnable effect) {
  /** The label as a control's id: "Show in folder" gives "show-in-folder". */
  public String id() {
    return label.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip().replace(' ', '-');
  }
}
