package org.ziggurat.app.queue;

import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.Job;
import org.ziggurat.app.data.Host;

/** Writes a job as a command to paste into a shell. A URL's secrets are left out. */
public final class ShellCommand {
  private static final Pattern PLAIN_IN_POSIX = Pattern.compile("[\\w@%+=:,./-]+");
  private static final Pattern PLAIN_IN_POWERSHELL = Pattern.compile("(--)?[a-z][a-z-]*");

  private ShellCommand() {}

  /** For PowerShell on Windows, and for a POSIX shell elsewhere. */
  public static String of(Job job) {
    return Host.HERE == Host.WINDOWS ? powerShell(job) : posix(job);
  }

  static String posix(Job job) {
    return join(job, PLAIN_IN_POSIX, word -> word.replace("'", "'\\''"));
  }

  /** PowerShell takes curly quotes for straight ones, so they are doubled too. */
  static String powerShell(Job job) {
    return join(job, PLAIN_IN_POWERSHELL, word -> word.replaceAll("['‘’‚‛]", "$0$0"));
  }

  private static String join(Job job, Pattern plain, UnaryOperator<String> escape) {
    return Stream.concat(
            Stream.of(
                "ziggurat", "convert", job.withoutSecrets().input(), job.withoutSecrets().output()),
            job.settings().toArguments().stream())
        .map(word -> plain.matcher(word).matches() ? word : "'" + escape.apply(word) + "'")
        .collect(Collectors.joining(" "));
  }
}
