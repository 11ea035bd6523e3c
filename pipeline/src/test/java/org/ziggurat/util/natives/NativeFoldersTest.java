package org.ziggurat.util.natives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.testing.OtherJvm;

@EnabledOnOs(OS.LINUX)
class NativeFoldersTest {
  @TempDir Path folder;

  /** Uses each native library, and prints what came of it. */
  static final class UseAll {
    private UseAll() {}

    public static void main(String[] args) {
      for (String codec : List.of("blosc-lz4", "zstd", "gzip")) {
        Compression compression = Options.COMPRESSION.parse(codec);
        try (Arena arena = Arena.ofConfined();
            Encoder encoder = new Encoder(compression, VoxelType.UINT8, 4096, arena)) {
          boolean shrinks = encoder.encode(arena.allocate(4096)).byteSize() < 4096;
          System.out.println(shrinks ? "works" : "does nothing");
        } catch (ZigguratException e) {
          System.out.println(e.getMessage());
        }
      }
      System.out.println(
          Jpeg2000Decoder.loadingFailure().map(Throwable::getMessage).orElse("works"));
    }
  }

  private List<String> useAll(Path temporary, Path home) throws IOException {
    List<String> options = List.of("-Djava.io.tmpdir=" + temporary, "-Duser.home=" + home);
    return OtherJvm.run(options, UseAll.class)
        .lines()
        .filter(line -> !line.startsWith("WARNING") && !line.startsWith("Picked up"))
        .toList();
  }

  private Path readOnlyFolder() throws IOException {
    return Files.createDirectory(
        folder.resolve("closed"),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r-x------")));
  }

  @Test
  void theCacheFolderStandsInForTheTemporaryOneAndIsLeftEmpty() throws IOException {
    assertThat(useAll(readOnlyFolder(), folder)).hasSize(4).containsOnly("works");
    assertThat(folder.resolve(".cache")).isEmptyDirectory();
  }

  @Test
  void aUsableTemporaryFolderIsTheOnlyOneTouched() throws IOException {
    assertThat(useAll(folder, folder)).hasSize(4).containsOnly("works");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void whenNoFolderWorksTheErrorNamesTheTemporaryOne() throws IOException {
    assertThat(useAll(folder.resolve("gone"), readOnlyFolder()))
        .hasSize(4)
        .allSatisfy(
            line -> assertThat(line).contains("temporary folder", "gone", "not exist", "TMPDIR"));
  }
}
