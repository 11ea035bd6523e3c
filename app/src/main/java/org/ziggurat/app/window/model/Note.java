package org.ziggurat.app.window.model;

import org.ziggurat.app.data.WindowWording;

/** A sentence for the user, and how much it matters. */
public record Note(Tone tone, String text) {
  /** From least to most urgent. */
  public enum Tone {
    INFO,
    SUCCESS,
    WARNING,
    DANGER
  }

  static Note info(String text) {
    return new Note(Tone.INFO, WindowWording.of(text));
  }

  static Note warning(String text) {
    return new Note(Tone.WARNING, text);
  }
}
