package org.ziggurat.app.data;

import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;

/** Puts the library's sentences, which name the command line's flags, in the window's words. */
public final class WindowWording {
  /** A flag, with the verb before it and the word after it, which may be its value. */
  private static final Pattern FLAG =
      Pattern.compile(
          "(?:\\b(?<verb>pass|add|give|leave out)"
              + " )?(?<!\\S)--(?<name>[a-z][a-z0-9-]*+)(?![/\\\\]|\\.\\w)(?<value>"
              + " \\w[\\w.:,=-]*[\\w:](?=[\\s.,;]|$)| [xy]\\b)?");

  private static final Pattern LABEL = Pattern.compile("“([^”:]+)[”:]");

  private WindowWording() {}

  /** "pass --fill-gaps" becomes "tick “Go on without missing parts”". */
  public static String of(String sentence) {
    return FLAG.matcher(sentence.replace("the --raw options", "the raw settings"))
        .replaceAll(
            flag ->
                Matcher.quoteReplacement(
                    Options.named(flag.group("name"))
                        .map(option -> reworded(flag, option))
                        .orElse(flag.group())));
  }

  private static String reworded(MatchResult flag, Option<?> option) {
    String after = Objects.requireNonNullElse(flag.group("value"), "");
    String label = OptionLabels.of(option);
    boolean isChoice = option.choices().contains(after.strip());
    String verb = Objects.requireNonNullElse(flag.group("verb"), "");
    boolean isTick = option.arity() == Option.Arity.FLAG;
    String start =
        switch (verb) {
          case "" -> "";
          case "leave out" -> isTick ? "untick " : "clear ";
          default -> isTick ? "tick " : isChoice ? "choose " : "set ";
        };
    if (isChoice) {
      return start + "“" + label + ": " + OptionLabels.ofChoice(option, after.strip()) + "”";
    }
    // A value such as z=10:20 is nothing that the window's controls take.
    return start + "“" + label + "”" + (after.contains("=") ? "" : after);
  }

  /**
   * The options that a reworded sentence asks the user to change, the likeliest first. The remedy
   * follows a semicolon, where there is one.
   */
  public static List<Option<?>> remedies(String sentence) {
    List<Option<?>> advised = named(sentence.substring(sentence.indexOf(';') + 1));
    return advised.isEmpty() ? named(sentence) : advised;
  }

  private static List<Option<?>> named(String text) {
    return LABEL
        .matcher(text)
        .results()
        .<Option<?>>flatMap(
            label ->
                Options.all().stream()
                    .filter(option -> OptionLabels.of(option).equals(label.group(1))))
        .distinct()
        .toList();
  }
}
