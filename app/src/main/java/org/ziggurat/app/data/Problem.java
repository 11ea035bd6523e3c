package org.ziggurat.app.data;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.TableInputException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.plugin.MissingPluginException;
import org.ziggurat.plugin.Plugin;

/**
 * A failure, as it is shown to the user.
 *
 * @param details what a bug report needs
 * @param missing the plug-in that would fix it
 * @param isTable whether all that is wrong is that the input is a table, and no image
 */
public record Problem(String sentence, String details, Optional<Plugin> missing, boolean isTable) {
  public Problem(String sentence, String details, Optional<Plugin> missing) {
    this(sentence, details, missing, false);
  }

  /** Describes a failure while working on {@code subject}, and logs it. */
  public static Problem of(String subject, Throwable failure) {
    String sentence = sentence(subject, failure);
    AppLog.failure(sentence, failure);
    return new Problem(
        sentence,
        "Ziggurat "
            + Ziggurat.version()
            + " on "
            + System.getProperty("os.name")
            + "\n"
            + trace(failure),
        failure instanceof MissingPluginException e ? Optional.of(e.plugin()) : Optional.empty(),
        failure instanceof TableInputException);
  }

  /** The sentence alone, which is not logged. */
  public static String sentence(String subject, Throwable failure) {
    return switch (failure) {
      case MissingPluginException e ->
          subject + " needs the " + e.plugin().title() + " plug-in, which is not installed.";
      case ZigguratException e -> WindowWording.of(String.valueOf(e.getMessage()));
      case OutOfMemoryError _ ->
          "Memory ran out while working on " + subject + "; close other programs and retry.";
      default ->
          "Ziggurat met an error of its own while working on "
              + subject
              + "; please report it, with the details.";
    };
  }

  static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
