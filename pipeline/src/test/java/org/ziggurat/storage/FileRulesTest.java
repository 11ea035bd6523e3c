package org.ziggurat.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileRulesTest {
  private final Queue<IOException> failures = new ArrayDeque<>();

  private void attempt() throws IOException {
    if (!failures.isEmpty()) {
      throw failures.remove();
    }
  }

  @Test
  void windowsWaitsForAScannerToLetGo() throws IOException {
    failures.addAll(List.of(new AccessDeniedException("a"), new AccessDeniedException("a")));
    FileRules.WINDOWS.persist(this::attempt);
    assertThat(failures).isEmpty();
  }

  @Test
  @Tag("slow")
  void aFileThatAViewerKeepsOpenIsNamedAsInUse() {
    failures.addAll(Collections.nCopies(20, new AccessDeniedException("a")));
    assertThatThrownBy(() -> FileRules.WINDOWS.persist(this::attempt))
        .hasMessageContaining("another program has it open");
  }

  @Test
  void failuresThatWillNotPassAreThrownAtOnce() {
    failures.addAll(List.of(new NoSuchFileException("a"), new AccessDeniedException("a")));
    assertThatThrownBy(() -> FileRules.WINDOWS.persist(this::attempt))
        .isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> FileRules.POSIX.persist(this::attempt))
        .isInstanceOf(AccessDeniedException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NUL", "con.ome.zarr", "Com1.n5", "embryo.", "aux/embryo.n5", "COM¹.h5"})
  void reservedNamesAreRefusedOnlyOnWindows(String name) {
    FileRules.POSIX.requireUsableName(StoragePath.of(Path.of(name)));
    assertThatThrownBy(() -> FileRules.WINDOWS.requireUsableName(StoragePath.of(Path.of(name))))
        .hasMessageContaining("Windows reserves");
  }

  @ParameterizedTest
  @ValueSource(strings = {"control.ome.zarr", "com10.zarr", ".", ".."})
  void namesThatOnlyResembleThemPass(String name) {
    assertThatCode(() -> FileRules.WINDOWS.requireUsableName(StoragePath.of(Path.of(name))))
        .doesNotThrowAnyException();
  }
}
