package org.ziggurat.format.zip.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.Store;

/** Entries that grow at once, in every order, judged by the JDK's two readers of ZIP files. */
class EntryAppenderTest {
  private static final long HEAD_BYTES = 1000;

  @TempDir Path folder;

  private final Map<String, byte[]> expected = new HashMap<>();

  private record Growing(String name, Store.Appender entry, ByteArrayOutputStream bytes) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void interleavedEntriesAreWholeAfterAnyCommitAndStop(int seed) throws IOException {
    Random random = new Random(seed);
    for (int run = 0; run < 3; run++) {
      try (Store files = new FolderStore(folder, false)) {
        EntryIndex index = new EntryIndex(files.edit(ChunkFile.INDEX_KEY));
        Spool spool = new Spool(files.edit(OutputDriver.SPOOL_KEY));
        Store.Editor archive = files.edit(OutputDriver.FILE_KEY);
        writeAndStop(new EntryAppender(archive, index, spool, () -> HEAD_BYTES), random);
      }
    }
    try (Store files = new FolderStore(folder, false)) {
      OzxStore store = new OzxStore(files, () -> 1, (_, _) -> {});
      store.putWhole("OME/zarr.json", "{}".getBytes(StandardCharsets.UTF_8));
      store.finish();
    }

    Path archive = folder.resolve(OutputDriver.FILE_KEY);
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      assertThat(zip.size()).isEqualTo(expected.size() + 1).isGreaterThan(4);
      for (Map.Entry<String, byte[]> entry : expected.entrySet()) {
        assertThat(zip.getInputStream(zip.getEntry(entry.getKey())).readAllBytes())
            .isEqualTo(entry.getValue());
      }
    }
    // This reader walks the local headers, checks each CRC, and would stop at a gap.
    Set<String> walked = new HashSet<>();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(archive))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        walked.add(entry.getName());
      }
    }
    assertThat(walked).containsAll(expected.keySet());
  }

  /** What is finished after the last commit is lost, as in a kill. Names repeat across runs. */
  private void writeAndStop(EntryAppender entries, Random random) {
    List<Growing> open = new ArrayList<>();
    Map<String, byte[]> finished = new HashMap<>();
    int started = 0;
    for (int step = 0; step < 60; step++) {
      if (open.isEmpty() || (open.size() < 4 && random.nextInt(4) == 0)) {
        String name = "µ/" + started++;
        long spooled = random.nextBoolean() ? random.nextInt(300_000) : Long.MAX_VALUE;
        open.add(new Growing(name, entries.start(name, spooled), new ByteArrayOutputStream()));
      }
      Growing chosen = open.get(random.nextInt(open.size()));
      byte[] bytes = new byte[random.nextInt(200_000)];
      random.nextBytes(bytes);
      assertThat(chosen.entry.append(MemorySegment.ofArray(bytes))).isEqualTo(chosen.bytes.size());
      chosen.bytes.writeBytes(bytes);
      if (random.nextInt(4) == 0) {
        chosen.entry.finish();
        finished.put(chosen.name, chosen.bytes.toByteArray());
        open.remove(chosen);
      }
      if (random.nextInt(6) == 0) {
        entries.commit(step);
        expected.putAll(finished);
      }
    }
  }

  @Test
  void documentsThatOutgrowTheirRoomGoAtTheEndButAreListedFirst() throws IOException {
    byte[] document = ("{\"a\":\"" + "x".repeat(400) + "\"}").getBytes(StandardCharsets.UTF_8);
    List<String> names = List.of("zarr.json", "0/zarr.json", "OME/zarr.json", "0/0/zarr.json");
    try (Store files = new FolderStore(folder, false)) {
      OzxStore store = new OzxStore(files, () -> HEAD_BYTES, (_, _) -> {});
      store.put("0/0/c/0", MemorySegment.ofArray(new byte[10]));
      names.reversed().forEach(name -> store.putWhole(name, document));
      store.finish();
    }

    try (ZipFile zip = new ZipFile(folder.resolve(OutputDriver.FILE_KEY).toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName).limit(4)).isEqualTo(names);
      for (String name : names) {
        assertThat(zip.getInputStream(zip.getEntry(name)).readAllBytes()).startsWith(document);
      }
    }
  }
}
