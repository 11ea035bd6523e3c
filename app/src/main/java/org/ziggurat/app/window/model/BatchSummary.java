package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.VerificationTask.Verdict;
import org.ziggurat.settings.Options;

/**
 * How the whole list stands.
 *
 * @param ready images that can be converted
 * @param queued those that are waiting or running
 * @param verifiable results and opened outputs
 * @param damaged those that failed their verification
 * @param seconds the time of all finished conversions
 */
public record BatchSummary(
    int images,
    int ready,
    int queued,
    int done,
    int failed,
    int cancelled,
    int verifiable,
    int verifying,
    int verified,
    int damaged,
    double seconds) {

  static BatchSummary of(List<QueueItem> items) {
    ToIntFunction<Predicate<QueueItem>> count = test -> (int) items.stream().filter(test).count();
    return new BatchSummary(
        items.size(),
        count.applyAsInt(item -> item.isReady() && !item.isTable()),
        count.applyAsInt(item -> item.state().isQueued()),
        count.applyAsInt(item -> item.state() == State.DONE),
        count.applyAsInt(item -> item.state() == State.FAILED),
        count.applyAsInt(item -> item.state() == State.CANCELLED),
        count.applyAsInt(QueueItem::isVerifiable),
        count.applyAsInt(item -> item.verdict().getValue() == Verdict.PENDING),
        count.applyAsInt(BatchSummary::isVerified),
        count.applyAsInt(item -> item.verdict().getValue() == Verdict.FAILED),
        items.stream().mapToDouble(item -> item.entry().seconds().orElse(0)).sum());
  }

  private static boolean isVerified(QueueItem item) {
    Verdict verdict = item.verdict().getValue();
    return verdict == Verdict.PASSED
        || (verdict == Verdict.CANCELLED
            && item.state() == State.DONE
            && item.settings().has(Options.VERIFY));
  }

  /** How many conversions have ended, in whatever way. */
  public int ended() {
    return done + failed + cancelled;
  }

  /** Such as "2 converted in 14 s, 1 failed, 2 verified". */
  public String text() {
    StringJoiner parts = new StringJoiner(", ");
    if (queued > 0) {
      parts.add(done + " of " + (ended() + queued) + " done");
    } else if (done > 0) {
      parts.add(done + " converted" + (seconds > 0 ? " in " + NumberText.duration(seconds) : ""));
    } else {
      parts.add(NumberText.count(images, "image"));
    }
    ObjIntConsumer<String> add =
        (words, number) -> {
          if (number > 0) {
            parts.add(number + " " + words);
          }
        };
    add.accept("failed", failed);
    add.accept("cancelled", cancelled);
    add.accept("verified", verified);
    add.accept("failed to verify", damaged);
    add.accept("to verify", verifying);
    return parts.toString();
  }

  /** The verdict on the batch; nothing until all its work has ended. */
  public Optional<Note.Tone> tone() {
    if (failed + damaged > 0) {
      return Optional.of(Note.Tone.DANGER);
    }
    return Optional.of(Note.Tone.SUCCESS)
        .filter(_ -> queued + verifying + cancelled == 0 && done + verified > 0);
  }
}
