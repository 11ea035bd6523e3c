package org.ziggurat.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;

/**
 * The file that a report goes to.
 *
 * @param subject what messages call it, such as {@code --report}
 */
public record ReportFile(Path file, boolean isBatch, String subject) {
  private static final int FORMAT_VERSION = 1;

  /** Checks the path now, so that a mistake is not found only after a long conversion. */
  public static ReportFile to(String location, List<Job> jobs, boolean isBatch, String subject) {
    Path file =
        new Location(location)
            .absolute()
            .localPath()
            .orElseThrow(
                () -> new SettingsException(subject + " needs a file on a disk or a share."));
    Path folder = file.getParent();
    boolean willExist =
        jobs.stream()
            .anyMatch(
                job ->
                    folder != null
                        && !new Location(job.output()).isUrl()
                        && Path.of(job.output()).toAbsolutePath().normalize().startsWith(folder));
    if (folder == null || Files.isDirectory(file) || !(willExist || Files.isDirectory(folder))) {
      throw new SettingsException(
          subject + " needs the name of a file in a folder that exists, not " + location + ".");
    }
    for (Job job : jobs) {
      if (Ziggurat.isPartOfOutput(file, job)) {
        throw new SettingsException(
            subject + " would be part of the output " + job.output() + "; choose another name.");
      }
    }
    ReportFile report = new ReportFile(file, isBatch, subject);
    report.requireFree(location);
    return report;
  }

  private void requireFree(String shown) {
    boolean isBrokenLink = Files.isSymbolicLink(file) && !Files.exists(file);
    if (isBrokenLink || (Files.isRegularFile(file) && !isEarlierReport(file))) {
      throw new SettingsException(
          subject + " would replace " + shown + ", which is not a report; choose another name.");
    }
  }

  private static boolean isEarlierReport(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(64), UTF_8);
      return head.isEmpty() || head.matches("(?s)\\{\\s*\"reportVersion\".*");
    } catch (IOException _) {
      return false;
    }
  }

  public void write(List<JobReport> jobs) {
    String text =
        JsonText.object(
            json -> {
              json.writeNumberField("reportVersion", FORMAT_VERSION);
              json.writeStringField("zigguratVersion", Ziggurat.version());
              if (isBatch) {
                json.writeArrayFieldStart("conversions");
                for (JobReport job : jobs) {
                  json.writeStartObject();
                  job.write(json);
                  json.writeEndObject();
                }
                json.writeEndArray();
              } else {
                jobs.getFirst().write(json);
              }
            });
    requireFree(file.toString());
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }
}
