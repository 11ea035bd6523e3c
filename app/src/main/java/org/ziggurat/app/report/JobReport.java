package org.ziggurat.app.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;
import org.ziggurat.Job;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;

/**
 * What a report says of one job.
 *
 * @param error the sentence that says why it failed; otherwise empty
 * @param counters as {@link #countersOf} gives them; empty if they are not known
 * @param isVerified whether its output has been compared with its source
 */
public record JobReport(Job job, String error, String counters, boolean isVerified) {
  public static JobReport failed(Job job, String error) {
    return new JobReport(job, error, "", false);
  }

  /**
   * A JSON object, which the window's queue keeps so that a report can be saved after a restart.
   */
  public static String countersOf(Progress result, List<MosaicReport> mosaics) {
    return JsonText.object(json -> writeCounters(result, mosaics, json));
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStringField("input", job.withoutSecrets().input());
    json.writeStringField("output", job.withoutSecrets().output());
    json.writeBooleanField("succeeded", error.isEmpty());
    if (!error.isEmpty()) {
      json.writeStringField("error", error);
      return;
    }
    json.writeBooleanField("verified", isVerified);
    try (JsonParser fields = new JsonFactory().createParser(counters)) {
      fields.nextToken();
      while (fields.nextToken() == JsonToken.FIELD_NAME) {
        json.copyCurrentStructure(fields);
      }
    }
  }

  private static void writeCounters(Progress result, List<MosaicReport> mosaics, JsonGenerator json)
      throws IOException {
    json.writeNumberField("seconds", result.seconds());
    json.writeNumberField("fractionDoneEarlier", result.fractionDoneEarlier());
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
    for (MosaicReport mosaic : mosaics) {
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
