package org.ziggurat.app.watch;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import org.ziggurat.image.FoundInput;

/**
 * The last job of one input.
 *
 * @param input its state when that job began
 * @param output its path below the output folder, with slashes; empty if its job has failed and
 *     nothing is there
 * @param options a digest of the job's options, since others may mend a failure
 * @param wasRemoved whether the input has been away since, so that one which has its name now may
 *     be another acquisition
 */
record InputRecord(
    ReadyInput input, String output, Status status, int options, boolean wasRemoved) {
  /** These names are stored. */
  enum Status {
    STARTED,
    VERIFIED,
    FAILED
  }

  InputRecord with(Status newStatus) {
    return new InputRecord(input, output, newStatus, options, wasRemoved);
  }

  InputRecord withoutOutput() {
    return new InputRecord(input, "", status, options, wasRemoved);
  }

  InputRecord withRemoved(boolean removed) {
    return new InputRecord(input, output, status, options, removed);
  }

  /** Whether a job for an input would only repeat this one. */
  boolean settles(ReadyInput now, int optionsNow) {
    return switch (status) {
      case STARTED -> false;
      case VERIFIED -> input.fingerprint() == now.fingerprint();
      case FAILED -> input.equals(now) && options == optionsNow;
    };
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStringField("input", input.key());
    if (!input.members().equals(List.of(input.key()))) {
      json.writeArrayFieldStart("members");
      for (String member : input.members()) {
        json.writeString(member);
      }
      json.writeEndArray();
    }
    if (input.files() != input.members().size()) {
      json.writeNumberField("files", input.files());
    }
    json.writeStringField("fingerprint", HexFormat.of().toHexDigits(input.fingerprint()));
    json.writeStringField("condition", input.condition().name());
    json.writeStringField("output", output);
    json.writeStringField("status", status.name());
    json.writeStringField("options", HexFormat.of().toHexDigits(options));
    if (wasRemoved) {
      json.writeStringField("removed", "true");
    }
  }

  /** Reads what {@link #write} wrote, or throws an {@link IllegalArgumentException}. */
  static InputRecord of(JsonLine line) {
    String key = line.text("input");
    List<String> members = line.texts("members").orElse(List.of(key));
    ReadyInput input =
        new ReadyInput(
            key,
            members,
            HexFormat.fromHexDigitsToLong(line.text("fingerprint")),
            line.texts("files").isPresent() ? Long.parseLong(line.text("files")) : members.size(),
            FoundInput.Condition.valueOf(line.text("condition")));
    return new InputRecord(
        input,
        line.text("output"),
        Status.valueOf(line.text("status")),
        HexFormat.fromHexDigits(line.text("options")),
        line.texts("removed").isPresent());
  }
}
