package org.ziggurat.app.cli;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.ziggurat.image.Location;

/** A command line that does not fit the syntax. The message's further lines are suggestions. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }

  /** Also suggests those of the {@code known} names that begin with the same two letters. */
  UsageException(String sentence, String typed, List<String> known, StringJoiner suggestion) {
    String start = firstLetters(typed);
    known.stream().filter(name -> firstLetters(name).startsWith(start)).forEach(suggestion::add);
    this((sentence + "\n" + suggestion.setEmptyValue("")).strip());
  }

  private static String firstLetters(String word) {
    return word.replaceFirst("(?s)-*(.{0,2}).*", "$1");
  }

  /** For words that nothing accepts, the first of which is at an index of the command line. */
  static String unmatched(int index, List<String> words) {
    return (words.size() == 1 ? "Unmatched argument at index " : "Unmatched arguments from index ")
        + index
        + ": "
        + quoted(words)
        + ".";
  }

  static String quoted(List<String> words) {
    return words.stream()
        .map(word -> "'" + new Location(word) + "'")
        .collect(Collectors.joining(", "));
  }
}
