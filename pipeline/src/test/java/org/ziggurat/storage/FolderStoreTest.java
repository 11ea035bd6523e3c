package org.ziggurat.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.testing.StoreContract;

class FolderStoreTest implements StoreContract {
  private static final MemorySegment VALUE = Arena.global().allocate(3).fill((byte) 7);

  @TempDir Path root;

  @Override
  public Store newStore() {
    return new FolderStore(root, true);
  }

  @Nested
  class SharedAndMetered implements StoreContract {
    @Override
    public Store newStore() throws IOException {
      return new MeteredStore(FolderStore.shared(root, false, root), new StoreMeter());
    }
  }

  @Test
  void makesTheFoldersThatAreMissingAndUsesThoseThatAreNot() throws IOException {
    Files.createDirectories(root.resolve("0/0"));
    try (Store store = new FolderStore(root, false)) {
      store.put("0/0/1/2/3", VALUE);
      store.put("0/0/1/2/4", VALUE);
    }

    assertThat(root.resolve("0/0/1/2/3")).hasBinaryContent(new byte[] {7, 7, 7});
    assertThat(root.resolve("0/0/1/2/4")).hasSize(3);
  }

  @Test
  void makesAgainAFolderThatItDeleted() {
    try (Store store = new FolderStore(root, false)) {
      store.put("residues/0/0", VALUE);
      store.delete("residues");
      store.put("residues/0/1", VALUE);
    }

    assertThat(root.resolve("residues/0/0")).doesNotExist();
    assertThat(root.resolve("residues/0/1")).hasSize(3);
  }

  @Test
  void failsWhereSomeoneElseHasDeletedWhatItWrote() throws IOException {
    try (Store store = new FolderStore(root, false)) {
      store.put("0/0/0", VALUE);
      Folders.delete(root.resolve("0"));

      assertThatThrownBy(() -> store.put("0/1/0", VALUE))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContaining("no such file or folder");
    }
  }

  @Test
  void neverMakesItsRoot() {
    Path gone = root.resolve("gone");
    try (Store store = new FolderStore(gone, false)) {
      assertThatThrownBy(() -> store.put("0/0", VALUE)).isInstanceOf(ZigguratException.class);
    }

    assertThat(gone).doesNotExist();
  }
}
