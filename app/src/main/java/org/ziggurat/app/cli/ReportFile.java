package org.ziggurat.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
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
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;

/** The file that {@code --report} names. */
record ReportFile(Path file, boolean isBatch) {
  private static final int FORMAT_VERSION = 1;

  /** Checks the path now, so that a mistake is not found only after a long conversion. */
  static ReportFile to(String location, Batch batch) {
    Path file =
        new Location(location)
            .absolute()
            .localPath()
            .orElseThrow(
                () -> new SettingsException("--report needs a file on a disk or a share."));
    Path folder = file.getParent();
    boolean willExist =
        batch.jobs().stream()
            .anyMatch(
                job ->
                    folder != null
                        && !new Location(job.output()).isUrl()
                        && Path.of(job.output()).toAbsolutePath().normalize().startsWith(folder));
    if (folder == null || Files.isDirectory(file) || !(willExist || Files.isDirectory(folder))) {
      throw new SettingsException(
          "--report needs the name of a file in a folder that exists, not " + location + ".");
    }
    for (Job job : batch.jobs()) {
      if (Ziggurat.isPartOfOutput(file, job)) {
        throw new SettingsException(
            "--report would be part of the output " + job.output() + "; choose another name.");
      }
    }
    requireFree(file, location);
    return new ReportFile(file, batch.intoFolder());
  }

  private static void requireFree(Path file, String shown) {
    boolean isBrokenLink = Files.isSymbolicLink(file) && !Files.exists(file);
    if (isBrokenLink || (Files.isRegularFile(file) && !isEarlierReport(file))) {
      throw new SettingsException(
          "--report would replace " + shown + ", which is not a report; choose another name.");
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

  void write(List<JobOutcome> outcomes) {
    String text =
        JsonText.object(
            json -> {
              json.writeNumberField("reportVersion", FORMAT_VERSION);
              json.writeStringField("zigguratVersion", Ziggurat.version());
              if (isBatch) {
                json.writeArrayFieldStart("conversions");
                for (JobOutcome outcome : outcomes) {
                  json.writeStartObject();
                  write(outcome, json);
                  json.writeEndObject();
                }
                json.writeEndArray();
              } else {
                write(outcomes.getFirst(), json);
              }
            });
    requireFree(file, file.toString());
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  private static void write(JobOutcome outcome, JsonGenerator json) throws IOException {
    json.writeStringField("input", outcome.job().withoutSecrets().input());
    json.writeStringField("output", outcome.job().withoutSecrets().output());
    json.writeBooleanField("succeeded", outcome.result().isPresent());
    if (outcome.result().isEmpty()) {
      json.writeStringField("error", outcome.error());
      return;
    }
    Progress result = outcome.result().get();
    json.writeNumberField("seconds", result.seconds());
    json.writeNumberField("sourceBytesRead", result.sourceBytesRead());
    json.writeNumberField("sourceBlocksRead", result.sourceBlocksRead());
    json.writeNumberField("outputBytesRead", result.outputBytesRead());
    json.writeNumberField("bytesWritten", result.bytesWritten());
    json.writeNumberField("scratchBytesWritten", result.scratchBytesWritten());
    json.writeNumberField("peakMemoryBytes", result.peakMemoryBytes());
    json.writeNumberField("readingSeconds", result.effort().reading());
    json.writeNumberField("computingSeconds", result.effort().computing());
    json.writeNumberField("writingSeconds", result.effort().writing());
    json.writeArrayFieldStart("mosaics");
    for (MosaicReport mosaic : outcome.mosaics()) {
      mosaic.write(json);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("levels");
    for (LevelProgress level : result.levels()) {
      json.writeStartObject();
      json.writeNumberField("level", level.level());
      json.writeNumberField("chunks", level.chunks());
      json.writeNumberField("chunksWritten", level.chunksWritten());
      json.writeNumberField("bytesWritten", level.bytesWritten());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
