package org.ziggurat.settings;

import java.util.List;
import org.ziggurat.error.SettingsException;

/**
 * One setting: its name, its help, and the text form of its values.
 *
 * @param <T> the type of a value
 */
public final class Option<T> {
  /** What an option affects. */
  public enum Group {
    /** How the input is understood, and which part of it is used. */
    SOURCE,
    /** What is written. */
    OUTPUT,
    /** How the work is done; the result is the same. */
    RUN
  }

  /** How an option is given. */
  public enum Arity {
    /** Present or absent, with no value. */
    FLAG,
    ONE,
    /** May be repeated. */
    MANY
  }

  private final String name;
  private final Group group;
  private final Syntax<T> syntax;
  private final String help;

  Option(String name, Group group, Syntax<T> syntax, String help) {
    this.name = name;
    this.group = group;
    this.syntax = syntax;
    this.help = help;
  }

  /** The name on the command line, without its two dashes. */
  public String name() {
    return name;
  }

  public Group group() {
    return group;
  }

  public Arity arity() {
    return syntax.arity();
  }

  /** A sentence or two that say what it does and what happens without it. */
  public String help() {
    return help;
  }

  /** The placeholder for a value in help texts, such as {@code Z,Y,X}. */
  public String placeholder() {
    return syntax.placeholder();
  }

  /** Values to offer in a menu; empty where the value is free text. */
  public List<String> choices() {
    return syntax.choices();
  }

  /**
   * Reads a value as a user typed it.
   *
   * @throws SettingsException saying what was expected
   */
  public T parse(String text) {
    try {
      return syntax.parser().apply(text);
    } catch (IllegalArgumentException | ArithmeticException _) {
      throw new SettingsException(this + " takes " + syntax.expected() + ", not '" + text + "'.");
    }
  }

  /** The text that {@link #parse} turns back into the value. */
  public String format(T value) {
    return syntax.printer().apply(value);
  }

  @Override
  public String toString() {
    return "--" + name;
  }
}
