package org.ziggurat.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** What every {@link ReadStore} and {@link StoragePath} must do. */
public abstract class ReadStoreContract {
  private final byte[] chunk = new byte[20_000];
  private Path local;
  private StoragePath root;

  /** Makes a local folder's present content readable, and gives its path. It may be repeated. */
  protected abstract StoragePath publish(Path folder) throws IOException;

  @BeforeEach
  void writeAStore(@TempDir Path folder) throws IOException {
    new SplittableRandom(1).nextBytes(chunk);
    local = folder.resolve("a.zarr");
    for (String group : List.of("", "0", "1")) {
      Files.writeString(
          Files.createDirectories(local.resolve(group)).resolve("zarr.json"), "{\"n\": 3}");
    }
    Files.write(local.resolve("0/chunk"), chunk);
    Files.createFile(local.resolve("0/empty"));
    root = publish(local);
  }

  @Test
  void filesReadWholeAndInRanges() {
    try (StoredBytes file = root.openWhole("0/chunk").orElseThrow()) {
      assertThat(file.readStart(Integer.MAX_VALUE)).isEqualTo(chunk);
    }
    try (StoredBytes file = root.folder("0").open("chunk").orElseThrow()) {
      MemorySegment range = MemorySegment.ofArray(new byte[9000]);
      file.read(5000, range);
      assertThat(range.mismatch(MemorySegment.ofArray(chunk).asSlice(5000, 9000))).isEqualTo(-1);
      file.readStructure(11_000, range);
      assertThat(range.mismatch(MemorySegment.ofArray(chunk).asSlice(11_000))).isEqualTo(-1);
      assertThatThrownBy(() -> file.read(11_001, range)).hasMessageContaining("ends before");
    }
  }

  @Test
  void metadataReadsAsAStreamAsBytesAndAsJson() throws IOException {
    try (InputStream in = root.resolve("0/chunk").newInputStream()) {
      assertThat(in.read()).isEqualTo(Byte.toUnsignedInt(chunk[0]));
      assertThat(in.readAllBytes()).hasSize(chunk.length - 1).endsWith(chunk[chunk.length - 1]);
    }
    assertThat(root.resolve("0/chunk").readAllBytes()).isEqualTo(chunk);
    assertThat(root.resolve("0/empty").readAllBytes()).isEmpty();
    assertThat(root.resolve("zarr.json").readJson().get("n").asLong()).isEqualTo(3);
  }

  @Test
  void anAbsentFileIsNoErrorUntilItIsNeeded() throws IOException {
    StoragePath absent = root.resolve("2/chunk");
    assertThat(root.open("2/chunk")).isEmpty();
    assertThat(root.openWhole("0/absent")).isEmpty();
    assertThat(absent.exists()).isFalse();
    assertThat(absent.state()).isEmpty();
    assertThat(absent.readJson().isPresent()).isFalse();
    assertThatThrownBy(absent::open).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void foldersAreToldFromFilesAndListed() throws IOException {
    assertThat(root.kind()).isEqualTo(StoragePath.Kind.FOLDER);
    assertThat(root.resolve("0/chunk").kind()).isEqualTo(StoragePath.Kind.FILE);
    assertThat(Stream.of("0", "2", "zarr.json").filter(root::isFolder)).containsExactly("0");
    try (Stream<String> names = root.list();
        Stream<String> none = root.folder("2").list()) {
      assertThat(names.sorted().toList())
          .isEqualTo(root.canList() ? List.of("0", "1", "zarr.json") : List.of("0", "1"));
      assertThat(none).isEmpty();
    }
    assertThat(root.entries()).contains(root.resolve("0"), root.resolve("1"));
  }

  @Test
  void aKeyCannotLeadOutOfTheStore() {
    for (String key : List.of("../1/zarr.json", "x/../../1/zarr.json", "/zarr.json")) {
      assertThatThrownBy(() -> root.folder("0").open(key))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContaining("leads out");
    }
  }

  @Test
  void pathsToOnePlaceAreEqual() {
    StoragePath level = root.resolve("0");
    assertThat(root.resolve("1/../0/.").absolute()).isEqualTo(level).hasSameHashCodeAs(level);
    assertThat(root.resolve("1").resolveSibling("0")).isEqualTo(level);
    assertThat(level.parent()).isEqualTo(root).isEqualTo(root.uncached());
    assertThat(level.startsWith(root)).isTrue();
    assertThat(root.resolveSibling("a.zarr2").startsWith(root)).isFalse();
    assertThat(root.name()).isEqualTo("a.zarr");
  }

  @Test
  void theStateOfAFileChangesWithIt() throws IOException {
    Optional<String> before = root.resolve("0/chunk").state();
    assertThat(root.uncached().resolve("0/chunk").state()).isPresent().isEqualTo(before);
    Files.write(local.resolve("0/chunk"), "other".getBytes(UTF_8));
    assertThat(publish(local).resolve("0/chunk").state()).isPresent().isNotEqualTo(before);
  }
}
