package org.ziggurat.format.zarr.read;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.ziggurat.format.chunked.Fixtures.gzip;
import static org.ziggurat.format.chunked.Fixtures.image;
import static org.ziggurat.format.chunked.Fixtures.join;
import static org.ziggurat.format.chunked.Fixtures.json;
import static org.ziggurat.format.chunked.Fixtures.values;
import static org.ziggurat.format.chunked.Fixtures.write;
import static org.ziggurat.testing.TestInputs.assertRefused;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class ZarrArrayTest {
  private static final Coords CHUNK = Coords.zyx(2, 4, 3);
  private static final Coords SHARD = Coords.zyx(4, 8, 6);
  private static final String BYTES = "{'name':'bytes','configuration':{'endian':'little'}}";

  private final Block image = Voxels.random(Coords.zyx(5, 9, 11), VoxelType.INT16, 1);
  @TempDir Path store;

  private void writeV2(String dtype, String order, String separator, String more) {
    json(
        store.resolve(".zarray"),
        "{'zarr_format':2,'shape':[5,9,11],'chunks':[2,4,3],'dtype':'%s','order':'%s','compressor':{'id':'gzip'}%s}"
            .formatted(dtype, order, more));
    ByteOrder endian = dtype.startsWith(">") ? ByteOrder.BIG_ENDIAN : LITTLE_ENDIAN;
    for (Coords index : image.box().cells(CHUNK).positions()) {
      byte[] values =
          values(image, Box.cell(index, CHUNK), order.equals("C") ? "zyx" : "xyz", endian);
      write(store.resolve(join(index, "zyx", separator)), gzip(values));
    }
  }

  private void describeV3(String type, String shape, String chunk, String fill, String codecs) {
    json(
        store.resolve("zarr.json"),
        """
        {'zarr_format':3,'node_type':'array','shape':[%s],'data_type':'%s','fill_value':%s,
         'chunk_grid':{'name':'regular','configuration':{'chunk_shape':[%s]}},
         'chunk_key_encoding':{'name':'default'},'codecs':[%s]}\
        """
            .formatted(shape, type, fill, chunk, codecs));
  }

  /** Gives the size of all the shards. */
  private long writeSharded(boolean indexFirst) {
    describeV3(
        "int16",
        "5,9,11",
        "4,8,6",
        "0",
        """
        {'name':'sharding_indexed','configuration':{'chunk_shape':[2,4,3],'index_location':'%s',
         'codecs':[{'name':'transpose','configuration':{'order':[1,2,0]}},%s,{'name':'gzip'}],
         'index_codecs':[%s,{'name':'crc32c'}]}}\
        """
            .formatted(indexFirst ? "start" : "end", BYTES, BYTES));
    long total = 0;
    for (Coords shard : image.box().cells(SHARD).positions()) {
      ByteArrayOutputStream chunks = new ByteArrayOutputStream();
      ByteBuffer index = ByteBuffer.allocate(8 * 16 + 4).order(LITTLE_ENDIAN);
      for (Coords chunk : Box.cell(shard, SHARD).cells(CHUNK).positions()) {
        Box box = Box.cell(chunk, CHUNK);
        if (box.intersect(image.box()).isEmpty()) {
          index.putLong(-1).putLong(-1);
        } else {
          byte[] bytes = gzip(values(image, box, "yxz", LITTLE_ENDIAN));
          index.putLong(chunks.size() + (indexFirst ? index.capacity() : 0L)).putLong(bytes.length);
          chunks.writeBytes(bytes);
        }
      }
      CRC32C crc = new CRC32C();
      crc.update(index.array(), 0, 8 * 16);
      index.putInt((int) crc.getValue());
      ByteBuffer file = ByteBuffer.allocate(chunks.size() + index.capacity());
      file.put(indexFirst ? index.array() : chunks.toByteArray());
      file.put(indexFirst ? chunks.toByteArray() : index.array());
      write(store.resolve("c/" + join(shard, "zyx", "/")), file.array());
      total += file.capacity();
    }
    return total;
  }

  @ParameterizedTest
  @CsvSource({"<i2,C,.", ">i2,C,/", "<i2,F,/", ">i2,F,."})
  void version2IsReadInEitherOrderAndByteOrder(String dtype, String order, String separator) {
    writeV2(dtype, order, separator, ",'dimension_separator':'" + separator + "'");
    SourceContract.check(image(store), image);
  }

  @Test
  void nestedChunksAreFoundThoughTheMetadataIsSilent() {
    writeV2("<i2", "C", "/", "");
    SourceContract.check(image(store), image);
  }

  @Test
  void aSeparatorThatContradictsTheFilesIsNotABlankImage() {
    writeV2("<i2", "C", ".", ",'dimension_separator':'/'");
    assertRefused(store, "dimension_separator");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyByteOfAShardIsReadOnceChunkByChunk(boolean indexFirst) {
    long stored = writeSharded(indexFirst);
    Source source = image(store);
    ReadMeter meter = new ReadMeter();
    for (Coords index : image.box().cells(CHUNK).positions()) {
      try (Source.Reader reader = source.newReader(meter)) {
        reader.read(Voxels.zeros(Box.cell(index, CHUNK).intersect(image.box()), image.type()));
      }
    }
    assertThat(meter.bytes()).isEqualTo(stored).isEqualTo(source.layout().storedBytes());
    assertThat(source.layout().block()).isEqualTo(CHUNK);
    SourceContract.check(source, image);
  }

  @Test
  void aDamagedShardIndexNamesTheShard() throws IOException {
    writeSharded(false);
    Path shard = store.resolve("c/0/1/0");
    byte[] bytes = Files.readAllBytes(shard);
    bytes[bytes.length - 20] ^= 1;
    write(shard, bytes);
    assertRefused(store, shard.toString(), "shard index", "checksum");
  }

  @ParameterizedTest
  @ValueSource(strings = {"empty", "cut", "short", "long", "link"})
  void aDamagedChunkIsNamed(String damage) throws IOException {
    assumeFalse(
        damage.equals("link") && OS.WINDOWS.isCurrentOs(), "Making a link needs a privilege");
    writeV2("<i2", "C", ".", "");
    Path chunk = store.resolve("1.0.2");
    byte[] sound = Files.readAllBytes(chunk);
    Files.delete(chunk);
    switch (damage) {
      case "empty" -> write(chunk, new byte[0]);
      case "cut" -> write(chunk, Arrays.copyOf(sound, sound.length - 9));
      case "short" -> write(chunk, gzip(new byte[46]));
      case "long" -> write(chunk, gzip(new byte[50]));
      default -> Files.createSymbolicLink(chunk, store.resolve("not-fetched"));
    }
    assertRefused(store, chunk.toString(), "damaged");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "int16,-7,-7",
        "uint8,'3',3",
        "bool,true,1",
        "float32,'NaN',NaN",
        "float64,'-Infinity',-Infinity",
        "float32,'0x3fc00000',1.5",
        "float16,'0x3e00',1.5",
        "uint64,18446744073709551615,1.8446744073709552E19"
      })
  void aMissingChunkIsItsFillValue(String type, String fill, double expected) {
    describeV3(type, "3,3", "2,2", fill, BYTES);
    Block read = Voxels.readAll(image(store));
    assertThat(read.box().positions())
        .allMatch(at -> Double.compare(read.valueAt(at), expected) == 0);
  }

  @Test
  void halfFloatsWiden() {
    describeV3("float16", "1,2", "1,2", "0", "{'name':'bytes','configuration':{'endian':'big'}}");
    write(store.resolve("c/0/0"), HexFormat.of().parseHex("3e00c500"));
    assertThat(Voxels.readAll(image(store)).voxels().toArray(ValueLayout.JAVA_FLOAT))
        .containsExactly(1.5f, -5f);
  }

  @Test
  void filtersAreUndoneLastFirst() {
    json(
        store.resolve(".zarray"),
        """
        {'zarr_format':2,'shape':[1,3],'chunks':[1,3],'dtype':'<f4','order':'C','filters':[
          {'id':'fixedscaleoffset','offset':10,'scale':4,'dtype':'<f4','astype':'<i2'},
          {'id':'delta','dtype':'<i2'},{'id':'shuffle','elementsize':2}]}\
        """);
    write(store.resolve("0.0"), HexFormat.of().parseHex("0202fb0001ff"));
    assertThat(Voxels.readAll(image(store)).voxels().toArray(ValueLayout.JAVA_FLOAT))
        .containsExactly(10.5f, 75f, 73.75f);
  }

  @Test
  void aLargeUncompressedChunkIsReadRowByRow() {
    Block large = Voxels.random(Coords.zyx(3, 500, 400), VoxelType.FLOAT64, 2);
    describeV3("float64", "3,500,400", "3,500,400", "0", BYTES);
    write(store.resolve("c/0/0/0"), large.voxels().toArray(JAVA_BYTE));
    assertThat(image(store).layout().block()).isEqualTo(Coords.zyx(1, 1, 400));
    SourceContract.check(image(store), large);
  }

  @Test
  void whatCannotBeReadIsNamed() {
    describeV3("uint8", "4,4", "2,2", "0", BYTES + ",{'name':'jpegxl'}");
    assertRefused(store, "the codec jpegxl");
    describeV3("complex64", "4,4", "2,2", "0", BYTES);
    assertRefused(store, "the data type complex64");
  }

  @Test
  void impossibleSizesAreRefusedBeforeAnyReading() {
    describeV3("uint8", "4000000000,4000000000,4000000000", "2,2,2", "0", BYTES);
    assertRefused(store, "petabyte");
    describeV3("uint8", "4,4", "100000,100000", "0", BYTES + ",{'name':'zstd'}");
    assertRefused(store, "1.5 GiB");
    describeV3("uint8", "4,4", "0,2", "0", BYTES);
    assertRefused(store, "do not suit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zarr.json", "c", "c/0/1/0"})
  void anyFileOfAnArrayOpensIt(String file) {
    writeSharded(false);
    Voxels.assertSame(Voxels.readAll(image(store.resolve(file))), image);
  }
}
