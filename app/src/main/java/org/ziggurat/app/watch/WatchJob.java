package org.ziggurat.app.watch;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.ziggurat.InputSearch;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.queue.OutputNames;
import org.ziggurat.app.queue.Submission;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * The job for one state of an input.
 *
 * @param record what is stored before it starts
 * @param resumes whether an earlier job may have done some or all of it
 */
record WatchJob(WatchSettings settings, InputRecord record, boolean resumes) {
  /**
   * Chooses the output. An input keeps its own, unless it may be another acquisition of the same
   * name. Any other name is taken only if it is free, or already holds this very conversion.
   */
  static WatchJob of(ReadyInput input, WatchSettings settings, FolderTree tree, WatchState state) {
    String usual = Ziggurat.outputName(tree.pathOf(input.key()).toString(), settings.conversion());
    String ending = usual.substring(Location.of(tree.pathOf(input.key())).stem().length());
    InputRecord earlier = state.get(input.key()).orElse(null);
    if (earlier != null
        && !earlier.wasRemoved()
        && earlier.input().members().stream().allMatch(tree::has)
        && !input.hasLostFilesSince(earlier.input())
        && earlier.output().endsWith(ending)) {
      boolean isSame =
          earlier.input().fingerprint() == input.fingerprint()
              && earlier.options() == digestOf(settings);
      return to(earlier.output(), input, settings, isSame);
    }
    String folder = input.key().substring(0, input.key().lastIndexOf('/') + 1);
    Location output =
        OutputNames.free(
            Location.of(settings.output().resolve(folder + usual)),
            place -> !to(folder + place.name(), input, settings, true).mayWrite(state));
    return to(folder + output.name(), input, settings, isTaken(Path.of(output.text())));
  }

  private static WatchJob to(
      String output, ReadyInput input, WatchSettings settings, boolean resumes) {
    InputRecord started =
        new InputRecord(input, output, InputRecord.Status.STARTED, digestOf(settings), false);
    return new WatchJob(settings, started, resumes);
  }

  private boolean mayWrite(WatchState state) {
    return !state.isOutputOfAnother(record.output(), record.input().key())
        && (!isTaken(output())
            || settings.conversion().has(Options.OVERWRITE)
            || InputSearch.isConverted(job()));
  }

  private static boolean isTaken(Path output) {
    return Files.exists(output, LinkOption.NOFOLLOW_LINKS)
        || Files.exists(Path.of(output + ".partial"), LinkOption.NOFOLLOW_LINKS);
  }

  static int digestOf(WatchSettings settings) {
    return settings.conversion().toArguments().hashCode();
  }

  Path input() {
    return settings.folder().resolve(record.input().key());
  }

  Path output() {
    return settings.output().resolve(record.output());
  }

  /** Without an output it keeps no name, since another's conversion may come to lie there. */
  InputRecord failed() {
    InputRecord failed = record.with(InputRecord.Status.FAILED);
    return isTaken(output()) ? failed : failed.withoutOutput();
  }

  WatchJob afresh() {
    return new WatchJob(settings, record, false);
  }

  /** It may overwrite, since the name is this input's own. The usual guards still apply. */
  Job job() {
    Settings always =
        settings
            .conversion()
            .without(Options.RESUME)
            .with(Options.VERIFY, true)
            .with(Options.OVERWRITE, true);
    return new Job(
        input().toString(),
        output().toString(),
        resumes ? always.with(Options.RESUME, true) : always);
  }

  /** The line of JSON for a job that has succeeded. Scripts rely on its keys. */
  String line(Submission.Result result) {
    return line(
        "verified",
        json -> {
          json.writeNumberField("seconds", result.progress().seconds());
          json.writeNumberField("bytesWritten", result.progress().bytesWritten());
          json.writeArrayFieldStart("notes");
          for (String note : result.notes()) {
            json.writeString(note);
          }
          json.writeEndArray();
        });
  }

  /** The line for one that has not. */
  String line(String status, String error) {
    return line(status, json -> json.writeStringField("error", error));
  }

  private String line(String status, JsonLine.Members more) {
    return JsonLine.of(
        json -> {
          json.writeNumberField("watchVersion", 1);
          json.writeStringField("time", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
          json.writeStringField("status", status);
          json.writeStringField("input", input().toString());
          json.writeStringField("output", output().toString());
          more.write(json);
        });
  }
}
