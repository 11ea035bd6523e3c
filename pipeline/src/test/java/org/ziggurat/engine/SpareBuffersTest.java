package org.ziggurat.engine;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class SpareBuffersTest {
  private static final long SIZE = SpareBuffers.SMALLEST_BYTES;

  private final SpareBuffers spare = new SpareBuffers();

  @Test
  void aLaterImageGetsTheSameMemoryWithNoneOfTheEarlierOnesVoxels() {
    try (Arena running = newArena()) {
      running.allocate(SIZE);
      MemorySegment earlier;
      try (Arena arena = newArena()) {
        earlier = arena.allocate(SIZE).fill((byte) 7);
      }
      try (Arena arena = newArena()) {
        MemorySegment later = arena.allocate(SIZE);

        assertThat(later.address()).isEqualTo(earlier.address());
        assertThat(later.toArray(JAVA_BYTE)).hasSize((int) SIZE).containsOnly(0);
        assertThatIllegalStateException().isThrownBy(() -> earlier.set(JAVA_BYTE, 0, (byte) 1));
      }
    }
  }

  @Test
  void aBufferInUseIsNotGivenOutAgain() {
    try (Arena running = newArena()) {
      running.allocate(SIZE);
      useOnce(SIZE);

      assertThat(running.allocate(SIZE).asOverlappingSlice(running.allocate(SIZE))).isEmpty();
    }
  }

  @Test
  void imagesOfManySizesLeaveNoMoreSpareThanWasOnceInUse() {
    try (Arena running = newArena()) {
      running.allocate(SIZE);
      for (int extra = 0; extra < 100; extra++) {
        useOnce(SIZE + extra);
      }

      assertThat(spare.spareBytes()).isBetween(SIZE, 2 * SIZE + 99);
    }
  }

  @Test
  void aLargeBudgetLeavesNoMoreSpareThanTheLimit() {
    try (Arena running = newArena()) {
      running.allocate(SIZE);
      try (Arena arena = newArena()) {
        for (int i = 0; i < 5; i++) {
          arena.allocate(SpareBuffers.MOST_SPARE_BYTES / 4);
        }
      }

      assertThat(spare.spareBytes()).isEqualTo(SpareBuffers.MOST_SPARE_BYTES);
    }
  }

  @Test
  void nothingIsKeptOnceTheLastImageIsDone() {
    try (Arena running = newArena()) {
      running.allocate(SIZE);
      useOnce(2 * SIZE);
      assertThat(spare.spareBytes()).isEqualTo(2 * SIZE);
    }

    assertThat(spare.spareBytes()).isZero();
  }

  private Arena newArena() {
    return spare.wrap(Arena.ofConfined());
  }

  private void useOnce(long bytes) {
    try (Arena arena = newArena()) {
      arena.allocate(bytes);
    }
  }
}
