package org.ziggurat.operation.affine;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.DeviceException;

/** The device that computes a transform, and the one that takes over if it fails. */
final class DeviceChoice {
  private final Backend backend;
  private final @Nullable Backend fallback;
  private final List<String> notes;
  private final AtomicBoolean hasWarned = new AtomicBoolean();

  DeviceChoice(Backend backend, @Nullable Backend fallback, List<String> notes) {
    this.backend = backend;
    this.fallback = fallback;
    this.notes = notes;
  }

  static DeviceChoice on(Backend backend, List<String> notes) {
    return new DeviceChoice(backend, null, notes);
  }

  Backend backend() {
    return backend;
  }

  /** Sentences that say which device was chosen, and why. */
  List<String> notes() {
    return notes;
  }

  long resamplerBytes() {
    return Math.max(backend.resamplerBytes(), fallback == null ? 0 : fallback.resamplerBytes());
  }

  /** The backend to carry on with. Without a fallback, this throws the failure. */
  Backend after(DeviceException failure) {
    if (fallback == null) {
      throw failure;
    }
    if (!hasWarned.getAndSet(true)) {
      System.getLogger("org.ziggurat")
          .log(
              System.Logger.Level.WARNING,
              "The transform carries on on the CPU, because " + failure.reason() + ".");
    }
    return fallback;
  }
}
