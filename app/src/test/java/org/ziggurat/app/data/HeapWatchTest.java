package org.ziggurat.app.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ziggurat.testing.OtherJvm;

class HeapWatchTest {
  /** Leaves a dead array that is too large for the young generation, then grows the heap. */
  static final class Garbage {
    private Garbage() {}

    public static void main(String[] args) throws InterruptedException {
      try (HeapWatch _ = new HeapWatch()) {
        WeakReference<byte[]> dead = new WeakReference<>(new byte[17 << 20]);
        Thread.sleep(250);
        System.out.println("collected at first: " + dead.refersTo(null));
        byte[] growth = new byte[256 << 20];
        for (int tries = 0; tries < 2000 && !dead.refersTo(null); tries++) {
          Thread.sleep(10);
        }
        System.out.println("collected after growth: " + dead.refersTo(null));
        Reference.reachabilityFence(growth);
      }
    }
  }

  @Test
  void collectsTheOldGenerationOnlyOnceItHasGrownMuch() throws IOException {
    String printed =
        OtherJvm.run(List.of("-XX:+UseSerialGC", "-Xms1g", "-Xmx1g", "-Xmn16m"), Garbage.class);

    assertThat(printed.lines())
        .contains("collected at first: false", "collected after growth: true");
  }
}
