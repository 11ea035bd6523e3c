package org.ziggurat.format.ngff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ziggurat.format.chunked.Fixtures.json;
import static org.ziggurat.format.chunked.Fixtures.zarrArray;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.chunked.Fixtures;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** Writes small OME-Zarr inputs, whose JSON is typed with single quotes. */
public final class NgffFixtures {
  public static final Block VOLUME = Voxels.random(new Coords(1, 2, 3, 6, 8), VoxelType.UINT16, 1);

  public static final String CZYX =
      "[{'name':'c','type':'channel'},{'name':'z','type':'space','unit':'micrometer'},"
          + "{'name':'y','type':'space','unit':'micrometer'},{'name':'x','type':'space','unit':'micrometer'}]";

  private NgffFixtures() {}

  /** A c,z,y,x image of version 0.4, with a scale and with further attributes. */
  public static Path image(Path group, String scale, String more) {
    return group(
        group,
        "'multiscales':[{'version':'0.4','axes':%s,'datasets':[{'path':'0','coordinateTransformations':[{'type':'scale','scale':%s},{'type':'translation','translation':[0,6,400,-30]}]}]}]%s"
            .formatted(CZYX, scale, more));
  }

  public static Path image(Path group, String more) {
    return image(group, "[1,2,0.5,0.25]", more);
  }

  /** A group with these attributes, and {@link #VOLUME} as its array {@code 0}. */
  public static Path group(Path group, String attributes) {
    zarrArray(group.resolve("0"), VOLUME, "czyx");
    return bare(group, attributes);
  }

  public static Path bare(Path group, String attributes) {
    json(group.resolve(".zgroup"), "{'zarr_format':2}");
    json(group.resolve(".zattrs"), "{" + attributes + "}");
    return group;
  }

  /** Adds {@code tables/nuclei}, of Zarr v2, with a matrix in two chunks and a column of text. */
  public static Path tables(Path group) {
    Path table =
        bare(
            bare(group.resolve("tables"), "'tables':['nuclei']").resolve("nuclei"),
            "'encoding-type':'anndata'");
    String array = "{'zarr_format':2,'order':'C','compressor':null,'fill_value':0,%s}";
    json(
        table.resolve("X/.zarray"),
        array.formatted("'shape':[2,2],'chunks':[1,2],'dtype':'|u1','filters':null"));
    Fixtures.write(table.resolve("X/0.0"), new byte[] {1, 2});
    Fixtures.write(table.resolve("X/1.0"), new byte[] {3, 4});
    json(
        table.resolve("kind/.zarray"),
        array.formatted("'shape':[1],'chunks':[1],'dtype':'|O','filters':[{'id':'vlen-utf8'}]"));
    json(table.resolve("kind/.zattrs"), "{'encoding-type':'string-array'}");
    Fixtures.write(table.resolve("kind/0"), "\1\0\0\0\2\0\0\0ok".getBytes(UTF_8));
    json(table.resolve(".zmetadata"), "{'metadata':{}}");
    return group;
  }

  /** The attributes of a group of either version. */
  public static JsonValue attributes(Path group) throws IOException {
    JsonValue v3 = StoragePath.of(group.resolve("zarr.json")).readJson();
    return v3.isPresent()
        ? v3.get("attributes")
        : StoragePath.of(group.resolve(".zattrs")).readJson();
  }

  /** OME's attributes of a group of either version. */
  public static JsonValue ome(Path group) throws IOException {
    return attributes(group).get("ome").optional().orElse(attributes(group));
  }

  /** JSON that is typed with single quotes, as maps and lists. */
  public static @Nullable Object parsed(String text) {
    return Json.read(text.replace('\'', '"').getBytes(UTF_8), "text").raw();
  }

  /** Zips a folder's files, each under a prefix, with one of {@link ZipEntry}'s methods. */
  public static Path zip(Path folder, Path zip, String prefix, int method) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
      addTo(out, folder, prefix, method);
    }
    return zip;
  }

  public static void addTo(ZipOutputStream zip, Path folder, String prefix, int method)
      throws IOException {
    for (Path file : Outputs.files(folder)) {
      add(
          zip,
          prefix + folder.relativize(file).toString().replace('\\', '/'),
          Files.readAllBytes(file),
          method);
    }
  }

  public static void add(ZipOutputStream zip, String name, byte[] bytes, int method)
      throws IOException {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(method);
    entry.setSize(bytes.length);
    entry.setCrc(crc.getValue());
    entry.setTime(0);
    zip.putNextEntry(entry);
    zip.write(bytes);
  }
}
