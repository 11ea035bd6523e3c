package org.ziggurat.app.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.ziggurat.Job;
import org.ziggurat.settings.Options;

/**
 * Does a batch's jobs, and carries on past a failure. A small job spends most of its time waiting
 * for the disk or on one thread, so neighbouring ones run side by side. What they print is held
 * back, and comes out in the order of the batch.
 */
final class BatchRunner {
  /** So many requests at once keep a disk or a share busy, however few the cores. */
  private static final int LEAST_JOBS_AT_ONCE = 8;

  /** What is done with each job. A failure is printed and returned, not thrown. */
  interface Converter {
    /** Whether a job is likely to be small, as far as can be told without opening its input. */
    boolean looksSmall(Job job);

    /** Does a job beside others. Gives nothing, having printed nothing, if it must run alone. */
    Optional<JobOutcome> convertIfSmall(Job job, int threads, Terminal terminal);

    JobOutcome convert(Job job, Terminal terminal);
  }

  /** A job that has ended, with what it printed. */
  private record Ended(JobOutcome outcome, String err, String out) {}

  private final List<Job> jobs;
  private final Converter converter;
  private final Terminal terminal;
  private final List<JobOutcome> outcomes = new ArrayList<>();
  private volatile boolean isInterrupted;

  BatchRunner(List<Job> jobs, Converter converter, Terminal terminal) {
    this.jobs = jobs;
    this.converter = converter;
    this.terminal = terminal;
  }

  /** Returns the outcomes in the jobs' order. After an interrupt, jobs not yet begun have none. */
  List<JobOutcome> run() {
    for (int next = 0; next < jobs.size() && !isInterrupted; ) {
      List<Job> small =
          jobs.subList(next, jobs.size()).stream().takeWhile(converter::looksSmall).toList();
      if (small.size() > 1) {
        runSideBySide(small, next);
      } else {
        runAlone(next);
      }
      next += Math.max(1, small.size());
    }
    return outcomes;
  }

  private void runAlone(int index) {
    announce(index);
    outcomes.add(noted(converter.convert(jobs.get(index), terminal)));
  }

  private void runSideBySide(List<Job> small, int first) {
    Optional<Integer> given = small.getFirst().settings().get(Options.THREADS);
    int threads = given.orElse(Runtime.getRuntime().availableProcessors());
    int atOnce = Math.min(small.size(), given.orElse(Math.max(LEAST_JOBS_AT_ONCE, 2 * threads)));
    int threadsEach = Math.max(1, threads / atOnce);
    Iterator<Job> waiting = small.iterator();
    Deque<CompletableFuture<Optional<Ended>>> begun = new ArrayDeque<>();
    try (ExecutorService pool =
        Executors.newFixedThreadPool(
            atOnce, Thread.ofPlatform().name("ziggurat-job-", 0).daemon().factory())) {
      for (int index = first; index < first + small.size(); index++) {
        // Twice as many are queued as run, so that a slow one does not leave threads idle.
        while (waiting.hasNext() && begun.size() < 2 * atOnce) {
          Job job = waiting.next();
          begun.add(CompletableFuture.supplyAsync(() -> runQuietly(job, threadsEach), pool));
        }
        Optional<Ended> ended = begun.remove().join();
        if (ended.isPresent()) {
          print(index, ended.get());
        } else {
          begun.forEach(CompletableFuture::join);
          if (!isInterrupted) {
            runAlone(index);
          }
        }
      }
    }
  }

  private Optional<Ended> runQuietly(Job job, int threads) {
    if (isInterrupted) {
      return Optional.empty();
    }
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    return converter
        .convertIfSmall(
            job, threads, new Terminal(new PrintWriter(out), new PrintWriter(err), false))
        .map(outcome -> new Ended(noted(outcome), err.toString(), out.toString()));
  }

  private JobOutcome noted(JobOutcome outcome) {
    if (outcome.status() == ExitStatus.INTERRUPTED) {
      isInterrupted = true;
    }
    return outcome;
  }

  private void print(int index, Ended ended) {
    announce(index);
    terminal.err().append(ended.err).flush();
    terminal.out().append(ended.out).flush();
    outcomes.add(ended.outcome);
  }

  private void announce(int index) {
    terminal.tell(
        "[" + (index + 1) + "/" + jobs.size() + "] " + jobs.get(index).withoutSecrets().input());
  }
}
