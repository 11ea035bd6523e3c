package org.ziggurat.engine;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SpareBuffersTest {
  private static final long SIZE = SpareBuffers.SMALLEST_BYTES;

  private final SpareBuffers spare = new SpareBuffers();
  private final SpareBuffers.Hold conversion = spare.newHold();

  @AfterEach
  void nothingIsKeptOnceTheLastConversionHasEnded() {
    conversion.close();
    assertThat(spare.spareBytes()).isZero();
    useOnce(SIZE);
    assertThat(spare.spareBytes()).isZero();
  }

  @Test
  void aLaterImageGetsTheSameMemoryWithNoneOfTheEarlierOnesVoxels() {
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

  @Test
  void aBufferInUseIsNotGivenOutAgain() {
    useOnce(SIZE);

    try (Arena arena = newArena()) {
      assertThat(arena.allocate(SIZE).asOverlappingSlice(arena.allocate(SIZE))).isEmpty();
    }
  }

  @Test
  void aConversionThatEndsLeavesItsBuffersToOneThatGoesOn() {
    try (SpareBuffers.Hold _ = spare.newHold()) {
      useOnce(SIZE);
    }

    assertThat(spare.spareBytes()).isEqualTo(SIZE);
  }

  @Test
  void imagesOfManySizesLeaveNoMoreSpareThanWasOnceInUse() {
    for (int extra = 0; extra < 100; extra++) {
      useOnce(SIZE + extra);
    }

    assertThat(spare.spareBytes()).isEqualTo(SIZE + 99);
  }

  @Test
  void aLargeBudgetLeavesNoMoreSpareThanTheLimit() {
    try (Arena arena = newArena()) {
      for (int i = 0; i < 5; i++) {
        arena.allocate(SpareBuffers.MOST_SPARE_BYTES / 4);
      }
    }

    assertThat(spare.spareBytes()).isEqualTo(SpareBuffers.MOST_SPARE_BYTES);
  }

  @Test
  void aLargeImageFreesWhatIsSpareAndLeavesNothing() {
    useOnce(SIZE);

    try (Arena arena = spare.arenaFor(false, Arena.ofConfined())) {
      assertThat(spare.spareBytes()).isZero();
      arena.allocate(SIZE);
    }
    assertThat(spare.spareBytes()).isZero();
  }

  @Test
  void anImageThatOutlastsTheLastConversionLeavesNothing() {
    SpareBuffers other = new SpareBuffers();
    SpareBuffers.Hold hold = other.newHold();

    try (Arena arena = other.arenaFor(true, Arena.ofConfined())) {
      arena.allocate(SIZE);
      hold.close();
    }
    assertThat(other.spareBytes()).isZero();
  }

  private Arena newArena() {
    return spare.arenaFor(true, Arena.ofConfined());
  }

  private void useOnce(long bytes) {
    try (Arena arena = newArena()) {
      arena.allocate(bytes);
    }
  }
}
