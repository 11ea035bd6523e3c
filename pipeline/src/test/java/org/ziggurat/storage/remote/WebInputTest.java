package org.ziggurat.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.FaultyProxy;
import org.ziggurat.testing.FaultyProxy.Fault;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Voxels;

@Timeout(120)
class WebInputTest extends RemoteFixture {
  private static final Settings NONE = Settings.DEFAULTS;

  private FileServer server;
  private FaultyProxy proxy;

  @BeforeEach
  void start() throws IOException {
    server = new FileServer(folder);
    proxy = new FaultyProxy(server.endpoint());
  }

  @AfterEach
  void stop() throws IOException {
    proxy.close();
    server.close();
  }

  private String url(Path path) {
    return proxy.endpoint() + "/" + path.getFileName();
  }

  @ParameterizedTest
  @CsvSource({
    "a b.zarr, ome-zarr-0.5",
    "a.zarr, ome-zarr-0.4",
    "a.n5, n5",
    "a.n5, bdv-n5",
    "a.sdata.zarr, spatialdata",
    "é.ome.tif, ome-tiff"
  })
  void everyFormatReadsTheSameThoughOneRequestInTenFails(String name, String format) {
    Path path = local(name, "--format=" + format, "--chunks=1,64,128");
    proxy.failingOneIn(10);
    Voxels.assertSame(read(url(path), NONE), image);
    assertThat(proxy.faults()).isPositive();
  }

  @Test
  void aChunkThatIsAbsentIsBackgroundAndEachOtherTakesOneRequest() throws IOException {
    Path path = local("a.zarr", "--format=ome-zarr-0.4", "--chunks=1,150,200");
    Files.delete(path.resolve("0/0/1/4/0/0"));
    Voxels.assertSame(read(url(path), NONE), read(path.toString(), NONE));
    assertThat(proxy.requests())
        .filteredOn(line -> line.contains("zarr/0/0/"))
        .hasSize(18 + 1); // One more finds how chunks are named.
  }

  @ParameterizedTest
  @CsvSource({
    "DENY, access is denied",
    "ERROR, status 500",
    "SLOW_DOWN, status 503",
    "TRUNCATE, keeps breaking",
    "DROP, keeps breaking",
    "STALL, does not answer"
  })
  void aChunkThatCannotBeHadIsAnError(Fault fault, String words) {
    Path path = local("a.zarr", "--format=ome-zarr-0.4", "--chunks=1,150,200");
    read(url(path), NONE); // Loads classes, for which the short timeout has no room.
    System.setProperty(TIMEOUT, "250");
    proxy.following(line -> line.endsWith("0/0/1/4/0/0") ? fault : Fault.NONE);
    assertFails(() -> read(url(path), NONE), "a.zarr/0/0/1/4/0/0", words);
  }

  @Test
  void nestedChunksAreFoundThoughTheMetadataDoesNotSaySo() throws IOException {
    Path path = local("a.zarr", "--format=ome-zarr-0.4", "--chunks=1,150,200");
    Files.delete(path.resolve("0/0/0/0/0/0"));
    Path array = path.resolve("0/.zarray");
    String metadata = Files.readString(array);
    Files.writeString(array, metadata.replace("dimension_separator", "unknown"));
    Voxels.assertSame(read(url(path), NONE), read(path.toString(), NONE));
    Files.writeString(array, metadata.replace("\"/\"", "\".\""));
    assertFails(() -> read(url(path), NONE), "dimension_separator");
  }

  @Test
  void aServerWithoutRangesServesWholeChunksButNoShards() {
    proxy.following(_ -> Fault.IGNORE_RANGE);
    Voxels.assertSame(read(url(local("a.zarr", "--shards=none")), NONE), image);
    assertFails(() -> read(url(local("b.zarr")), NONE), "ranges");
    assertFails(() -> read(url(local("c.ome.tif")), NONE), "ranges");
  }

  @Test
  void aFileThatChangesWhileItIsOpenIsNoticed() throws IOException {
    Path path = local("a.ome.tif", "--compression=none");
    try (Dataset dataset = Ziggurat.open(url(path))) {
      byte[] bytes = Files.readAllBytes(path);
      bytes[bytes.length / 2]++;
      Files.write(path, bytes);
      assertFails(() -> Voxels.readAll(dataset.series().getFirst().image()), "changed while");
    }
  }

  @Test
  void aShardThatVanishesAfterItsIndexWasReadIsNoticed() throws IOException {
    Path path = local("a.zarr");
    try (Dataset dataset = Ziggurat.open(url(path))) {
      Source source = dataset.series().getFirst().image();
      Voxels.readAll(source);
      Files.delete(path.resolve("0/c/0/0/0/0/0"));
      assertFails(() -> Voxels.readAll(source), "changed while");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.ome.tif", "a.zarr"})
  void aSmallBoxFetchesLittle(String name) {
    Path path = local(name, "--chunks=1,64,64");
    try (Dataset dataset = Ziggurat.open(url(path));
        Source.Reader reader = dataset.series().getFirst().image().newReader(new ReadMeter());
        Arena arena = Arena.ofConfined()) {
      Box box =
          Box.cell(Coords.zyx(4, 1, 1).with(Axis.T, 0), Coords.zyx(1, 64, 64)).with(Axis.C, 0, 1);
      Block block = new Block(box, image.type(), arena.allocate(box.volume() * 2));
      long before = proxy.bytesServed();
      reader.read(block);
      Voxels.assertSame(block, Voxels.crop(image, box));
      assertThat(proxy.bytesServed() - before).isLessThan(3 * block.voxels().byteSize());
    }
  }

  @Test
  void aPasswordAndASignatureAreSentButNeverShownOrKept() throws IOException {
    local("a.ome.tif");
    server.require("sig=hush%2B1", "me:hush/2");
    String url = server.url("a.ome.tif?sig=hush%2B1").replace("//", "//me:hush%2F2@");
    Path output = folder.resolve("out.zarr");
    Ziggurat.convert(new Job(url, output.toString(), options("--verify")));
    Voxels.assertSame(read(output.toString(), NONE), image);
    assertThat(Files.readString(output.resolve("zarr.json")))
        .contains("a.ome.tif")
        .doesNotContain("hush");
    assertThat(assertFails(() -> read(url + "0", NONE), "access is denied")).doesNotContain("hush");
    assertThat(assertFails(() -> read(url.replace("a.ome", "b.ome"), NONE), "no such file"))
        .doesNotContain("hush");
  }

  @Test
  void anUnfinishedOutputAndOtherFormatsAreRefused() throws IOException {
    Path path = local("a.zarr");
    Files.createFile(Files.createDirectory(path.resolve(Folders.WORK)).resolve("lock"));
    assertFails(() -> read(url(path), NONE), "unfinished");
    assertFails(() -> read(url(local("a.h5")), NONE), "download it first");
    Files.writeString(folder.resolve("a.txt"), "Not an image");
    assertFails(() -> read(server.url("a.txt"), NONE), "is not Zarr");
  }

  @Test
  void aServerThatIsGoneIsAnError() throws IOException {
    proxy.close();
    assertFails(() -> read(proxy.endpoint() + "/a.tif", NONE), "cannot be reached");
  }
}
