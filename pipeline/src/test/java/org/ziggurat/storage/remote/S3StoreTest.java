package org.ziggurat.storage.remote;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.image.Location;
import org.ziggurat.storage.Store;
import org.ziggurat.testing.FaultyProxy;
import org.ziggurat.testing.FaultyProxy.Fault;
import org.ziggurat.testing.S3Server;
import org.ziggurat.testing.StoreContract;

@Timeout(180)
class S3StoreTest extends RemoteFixture implements StoreContract {
  private static final int MIB = 1 << 20;

  private S3Server server;
  private FaultyProxy proxy;

  @BeforeEach
  void start() throws IOException {
    server = S3Server.newFolder();
    proxy = new FaultyProxy(server.endpoint());
  }

  @AfterEach
  void stop() throws IOException {
    if (proxy != null) {
      proxy.close();
    }
  }

  private ServerPath root() {
    return (ServerPath)
        Storage.at(new Location(server.url("")), S3Server.settingsFor(proxy.endpoint()));
  }

  private Store store(long poolBytes) {
    return new S3Store(root().bucket().orElseThrow(), root().key(), new UploadPool(poolBytes));
  }

  @Override
  public Store newStore() {
    return store(MIB);
  }

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(length).nextBytes(bytes);
    return bytes;
  }

  private void assertHolds(String key, byte[] bytes) {
    assertThat(Arrays.mismatch(requireNonNull(server.get(key)), bytes)).isEqualTo(-1);
  }

  @Test
  void moreOpenValuesThanThePoolHoldsStillArrive() {
    byte[] bytes = noise(9 * MIB);
    try (Store store = store(MIB)) {
      List<Store.Appender> values =
          List.of(store.append("a"), store.append("b"), store.append("c"));
      for (long offset = 0; offset < bytes.length; offset += MIB) {
        for (Store.Appender value : values) {
          assertThat(value.append(MemorySegment.ofArray(bytes).asSlice(offset, MIB)))
              .isEqualTo(offset);
        }
      }
      assertThat(server.keys()).isEmpty();
      values.forEach(Store.Appender::finish);
      store.put("empty", MemorySegment.ofArray(new byte[0]));
      store.flush();
    }
    List.of("a", "b", "c").forEach(key -> assertHolds(key, bytes));
    assertHolds("empty", new byte[0]);
  }

  @Test
  void closingAStoreAbortsOnlyItsOwnUpload() {
    byte[] bytes = noise(9 * MIB);
    try (Store winner = store(32 * MIB)) {
      Store.Appender kept = winner.append("a");
      kept.append(MemorySegment.ofArray(bytes));
      try (Store loser = store(32 * MIB)) {
        loser.append("a").append(MemorySegment.ofArray(bytes));
        while (server.unfinishedUploads().size() < 2) {
          Thread.onSpinWait();
        }
      }
      assertThat(server.unfinishedUploads()).hasSize(1);
      kept.finish();
      winner.flush();
    }
    assertHolds("a", bytes);
  }

  @Test
  void anUploadWhoseLastAnswerIsLostStillCounts() {
    AtomicInteger seen = new AtomicInteger();
    proxy.following(
        line ->
            line.matches("POST.*uploadId.*") && seen.getAndIncrement() < 2
                ? Fault.LOSE_ANSWER
                : Fault.NONE);
    try (Store store = store(32 * MIB)) {
      store.put("a", MemorySegment.ofArray(noise(16 * MIB)));
      store.flush();
    }
    assertHolds("a", noise(16 * MIB));
  }

  @Test
  void aServerThatStopsReadingIsGivenUpOn() {
    System.setProperty(TIMEOUT, "400");
    proxy.following(_ -> Fault.STALL);
    try (Store store = store(32 * MIB)) {
      store.put("a", MemorySegment.ofArray(noise(8 * MIB)));
      assertFails(store::flush, "does not answer");
      assertFails(store::flush, "does not answer");
    }
  }

  @Test
  void listingAndDeletingGoPastOnePage() {
    try (Store store = store(32 * MIB)) {
      for (int i = 0; i < 1100; i++) {
        store.put("many/" + i, MemorySegment.ofArray(new byte[1]));
      }
      store.put("many-more", MemorySegment.ofArray(new byte[1]));
      store.flush();
      assertThat(root().folder("many").list()).hasSize(1100);
      store.delete("many");
    }
    assertThat(server.keys()).containsExactly("many-more");
    assertThat(root().list()).containsExactly("many-more");
  }

  @Test
  void aLargeObjectIsCopiedInParts() {
    byte[] bytes = noise(11 * MIB);
    server.put("a", bytes);
    Bucket bucket = root().bucket().orElseThrow();
    Multipart.copy(
        bucket, bucket.below(root().key()).findFirst().orElseThrow(), root().key() + "/b", 5 * MIB);
    assertHolds("b", bytes);
  }
}
