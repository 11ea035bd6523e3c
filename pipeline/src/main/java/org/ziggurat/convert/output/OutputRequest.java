package org.ziggurat.convert.output;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.convert.input.SourceWatch;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/** The dataset, settings and plan that an existing output is checked against before writing. */
public record OutputRequest(
    String sourceName,
    SourceWatch source,
    Settings settings,
    ExecutionPlan plan,
    OutputDriver driver,
    Inventory inventory,
    JobControl control) {
  /** This conversion's key, as a journal or a receipt of some version would hold it. */
  public ResumeKey resumeKey(int version, StoragePath output) {
    return new ResumeKey(
        version == 1 ? Version1Stamp.of(source.dataset(), output) : source.stamp(control),
        String.join("\n", Receipt.arguments(settings, version)),
        version == 1 && Version1Stamp.hadAnotherReader(source.dataset())
            ? ResumeKey.OTHER_READER
            : ResumeKey.geometry(plan));
  }

  /** The addition that was planned earlier. Throws if the store at the path cannot be read now. */
  public OutputDriver.Addition additionStillAt(StoragePath path) throws IOException {
    return driver.additionTo(path, plan.publicPlan()).orElseThrow(() -> storeIsLost(path));
  }

  static ZigguratException storeIsLost(StoragePath path) {
    return new ZigguratException(
        path
            + " cannot be read as the store that was being added to; use --resume once it can, or"
            + " delete "
            + Destination.staged(path)
            + " to start again.");
  }

  /** Whether a finished output was written from this source with these settings. */
  public boolean isDoneAt(StoragePath path, StoragePath shown) throws IOException {
    Optional<OutputDriver.Addition> addition = driver.additionTo(path, plan.publicPlan());
    List<JsonValue> receipts = new ArrayList<>();
    if (addition.isPresent()) {
      for (String key : addition.get().keys()) {
        addition.get().receiptAt(key).ifPresent(receipts::add);
      }
      if (receipts.size() < addition.get().keys().size()) {
        return false;
      }
    } else {
      FinishedOutput.ifSound(path).ifPresent(found -> receipts.addAll(found.receipts()));
    }
    Map<Integer, ResumeKey> ours = new HashMap<>();
    for (JsonValue json : receipts) {
      Receipt receipt = Receipt.fromJson(json);
      ResumeKey resumeKey = ours.computeIfAbsent(receipt.version(), each -> resumeKey(each, path));
      ResumeKey earlier =
          new ResumeKey(
              receipt.sourceName().equals(sourceName)
                  ? receipt.sourceStamp().replace(Receipt.UNVERIFIED, "")
                  : "",
              String.join("\n", receipt.arguments()),
              resumeKey.tasks());
      if (addition.isEmpty() && !settings.has(Options.OVERWRITE)) {
        resumeKey.requireSame(earlier, shown);
      }
      if (!resumeKey.equals(earlier)) {
        return false;
      }
    }
    if (receipts.isEmpty() || (driver.hasSidecar() && !SidecarXml.of(path).exists())) {
      return false;
    }
    boolean isIntact = new FinishedOutput(path, driver, receipts).looksIntact(control);
    if (!isIntact && !settings.has(Options.OVERWRITE)) {
      throw new ZigguratException(
          shown
              + " was finished, but has been damaged or changed since; use --overwrite to write it"
              + " again.");
    }
    return isIntact;
  }

  /** Whether a receipt has this source and these settings. */
  boolean wrote(Receipt receipt) {
    return receipt.sourceStamp().replace(Receipt.UNVERIFIED, "").equals(source.stamp(control))
        && receipt.arguments().equals(Receipt.arguments(settings, receipt.version()));
  }
}
