package org.ziggurat.testing;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Store;

/** What every {@link Store} must do. A store's test class implements this. */
public interface StoreContract {
  /** A store of one place, which is empty when a test begins. */
  Store newStore() throws IOException;

  private static MemorySegment text(String text) {
    return MemorySegment.ofArray(text.getBytes(UTF_8));
  }

  private static String get(Store store, String key, int length) {
    MemorySegment into = MemorySegment.ofArray(new byte[length]);
    store.get(key, into);
    return new String(into.toArray(JAVA_BYTE), UTF_8);
  }

  private static void assertLacks(Store store, String key, int length) {
    assertThatThrownBy(() -> get(store, key, length))
        .isInstanceOf(ZigguratException.class)
        .hasMessageFindingMatch(key.replace("/", "[/\\\\]"));
  }

  @Test
  default void flushedValuesOutliveTheStore() throws IOException {
    try (Store store = newStore()) {
      store.put("a/b/c", text("the first value"));
      store.flush();
      store.put("a/b/c", text("second"));
      store.put("empty", text(""));
      store.putWhole("whole", "json".getBytes(UTF_8));
      store.flush();
    }
    try (Store store = newStore()) {
      assertThat(get(store, "a/b/c", 6)).isEqualTo("second");
      assertThat(get(store, "empty", 0)).isEmpty();
      assertThat(get(store, "whole", 4)).isEqualTo("json");
    }
  }

  @Test
  default void gettingNeedsTheExactSize() throws IOException {
    try (Store store = newStore()) {
      store.put("value", text("four"));
      store.flush();
      assertLacks(store, "value", 3);
      assertLacks(store, "value", 5);
    }
  }

  @Test
  default void piecesFromManyThreadsLieAtTheOffsetsReturned() throws IOException {
    try (Store store = newStore()) {
      Store.Appender value = store.append("shard");
      long[] offsets =
          IntStream.range(0, 50)
              .parallel()
              .mapToLong(i -> value.append(text("" + (100 + i))))
              .toArray();
      value.finish();
      store.flush();
      String whole = get(store, "shard", 150);
      for (int i = 0; i < offsets.length; i++) {
        assertThat(whole.substring((int) offsets[i])).startsWith("" + (100 + i));
      }
    }
  }

  @Test
  default void anUnfinishedValueNeverAppears() throws IOException {
    try (Store store = newStore()) {
      store.append("shard").append(text("half"));
      store.flush();
      assertLacks(store, "shard", 4);
    }
    try (Store store = newStore()) {
      assertLacks(store, "shard", 4);
    }
  }

  @Test
  default void deletingRemovesAValueOrAFolderAndNothingBeside() throws IOException {
    try (Store store = newStore()) {
      List.of("one", "dir/a", "dir/b/c", "dir2").forEach(key -> store.put(key, text("x")));
      store.flush();
      List.of("one", "dir", "absent").forEach(store::delete);
      List.of("one", "dir/a", "dir/b/c").forEach(key -> assertLacks(store, key, 1));
      assertThat(get(store, "dir2", 1)).isEqualTo("x");
    }
  }

  @Test
  default void anEditedValueReadsAsZerosPastItsEnd() throws IOException {
    try (Store store = newStore()) {
      Store.Editor value = store.edit("spill");
      value.write(1, text("abc"));
      value.truncate(3);
      byte[] read = {9, 9, 9, 9, 9};
      value.read(0, MemorySegment.ofArray(read));
      assertThat(value.size()).isEqualTo(3);
      assertThat(read).containsExactly(0, 'a', 'b', 0, 0);
    }
  }
}
