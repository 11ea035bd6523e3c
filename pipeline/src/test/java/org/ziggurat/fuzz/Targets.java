package org.ziggurat.fuzz;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.ZipEntry;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.engine.Journal;
import org.ziggurat.format.chunked.Fixtures;
import org.ziggurat.format.czi.CziSeeds;
import org.ziggurat.format.dicom.DicomWriter;
import org.ziggurat.format.fluoview.FluoViewWriter;
import org.ziggurat.format.gatan.DmWriter;
import org.ziggurat.format.hdf5.read.Hdf5Fixtures;
import org.ziggurat.format.lif.LifWriter;
import org.ziggurat.format.mrc.MrcWriter;
import org.ziggurat.format.nd2.Nd2Writer;
import org.ziggurat.format.ngff.NgffFixtures;
import org.ziggurat.format.nifti.NiftiWriter;
import org.ziggurat.format.nrrd.NrrdWriter;
import org.ziggurat.format.picture.AnnotatedPictures;
import org.ziggurat.format.plate.Screen;
import org.ziggurat.format.tiff.TiffSeeds;
import org.ziggurat.format.vsi.VsiWriter;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.table.TableContainer;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SampleTables;
import org.ziggurat.testing.Voxels;

/** Writes the small, sound files that the fuzzer starts from. */
final class Targets {
  private static final Block VOLUME = Hdf5Fixtures.ramp(Coords.zyx(3, 20, 24), VoxelType.UINT16, 1);

  private final Path root;
  private final List<Target> targets = new ArrayList<>();

  private Targets(Path root) {
    this.root = root;
  }

  static List<Target> writeIn(Path root) throws IOException {
    Targets all = new Targets(root);
    for (Map.Entry<String, byte[]> file : TiffSeeds.all().entrySet()) {
      all.file(file.getKey() + ".tif", file.getValue());
    }
    all.vendors(CziSeeds.all());
    all.vendors(Nd2Writer.seeds());
    all.vendors(LifWriter.seeds());
    all.vendors(DicomWriter.seeds());
    all.vendors(NiftiWriter.seeds());
    all.vendors(NrrdWriter.seeds());
    all.vendors(MrcWriter.seeds());
    all.vendors(DmWriter.seeds());
    all.vendors(FluoViewWriter.seeds());
    all.set("pair.hdr", NiftiWriter.pair());
    all.set("cells.oif", FluoViewWriter.oif());
    VsiWriter.writeSeed(all.folder("vsi"));
    all.targets.add(Target.input(all.folder("vsi"), "slide.vsi"));
    TiffSeeds.writeNdTiff(all.folder("ndtiff"));
    all.targets.add(Target.input(all.folder("ndtiff"), "NDTiff.index"));
    all.plates();
    all.pictures();
    all.tileList();
    all.hdf5();
    all.arrays();
    all.annotatedStores();
    all.outputs();
    all.journals();
    all.annData();
    return all.targets;
  }

  private Path folder(String name) throws IOException {
    return Files.createDirectories(root.resolve(name));
  }

  private void file(String name, byte[] bytes) throws IOException {
    Files.write(folder(name).resolve(name), bytes);
    targets.add(Target.input(folder(name), name));
  }

  /** Files that make one input, which is opened by the one of this name. */
  private void set(String name, Map<String, byte[]> files) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder(name).resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.write(path, file.getValue());
    }
    targets.add(Target.input(folder(name), name));
  }

  /** Files in a folder make one input, which is opened by the file that has the folder's name. */
  private void vendors(Map<String, byte[]> files) throws IOException {
    for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
      String[] parts = file.getKey().split("/", -1);
      if (parts.length == 1) {
        file(parts[0], file.getValue());
      } else {
        Files.write(folder(parts[0]).resolve(parts[1]), file.getValue());
        if (parts[1].startsWith(parts[0])) {
          targets.add(Target.input(folder(parts[0]), parts[1]));
        }
      }
    }
  }

  private void plates() throws IOException {
    for (Screen.Vendor vendor : Screen.Vendor.values()) {
      Path folder = folder("plate-" + vendor.ordinal());
      new Screen(List.of("B3"), 2, 1, 2, 2).write(vendor, folder);
      targets.add(Target.input(folder, ""));
    }
  }

  private void annData() throws IOException {
    for (TableContainer container : TableContainer.values()) {
      Path folder = folder("anndata-" + container.name());
      Path table = folder.resolve("cells" + container.ending());
      SampleTables.write(SampleTables.cells(6), table, container);
      targets.add(Target.table(folder, table));
    }
  }

  private void pictures() throws IOException {
    for (String format : List.of("png", "jpeg")) {
      BufferedImage image = Pictures.waves(new BufferedImage(24, 20, BufferedImage.TYPE_3BYTE_BGR));
      file("picture." + format, Pictures.encode(image, format, _ -> {}));
      file(
          "annotated." + format,
          AnnotatedPictures.annotate(
              Pictures.encode(image, format, _ -> {}), 6, ByteOrder.BIG_ENDIAN, new byte[40]));
    }
  }

  private void tileList() throws IOException {
    BufferedImage image = Pictures.waves(new BufferedImage(24, 20, BufferedImage.TYPE_BYTE_GRAY));
    for (String name : List.of("a.png", "b.png")) {
      Files.write(folder("tiles").resolve(name), Pictures.encode(image, "png", _ -> {}));
    }
    Files.writeString(
        folder("tiles").resolve("TileConfiguration.txt"),
        "# Tiles\ndim = 2\nmultiseries = true\na.png; 0; (0.0, -1.5)\nb.png; ; (20.0, 2)\n");
    targets.add(Target.input(folder("tiles"), "TileConfiguration.txt"));
  }

  private void hdf5() throws IOException {
    for (String name :
        List.of(
            "described.h5",
            "filters.h5",
            "new-indexes.h5",
            "old-index.h5",
            "padded.ims",
            "acquired.ims",
            "placed.h5")) {
      Hdf5Fixtures.unpack(name, folder(name));
      targets.add(Target.input(folder(name), name));
    }
    Path views = folder("views");
    Hdf5Fixtures.unpack("part.h5", views);
    Hdf5Fixtures.unpack("views.h5", views);
    Fixtures.json(
        views.resolve("views.xml"),
        """
        <SpimData version='0.2'><BasePath type='relative'>.</BasePath><SequenceDescription>
        <ImageLoader format='bdv.hdf5'><hdf5 type='relative'>views.h5</hdf5></ImageLoader>
        <ViewSetups><ViewSetup><id>0</id><voxelSize><unit>um</unit><size>0.5 0.5 2</size></voxelSize>
        <attributes><channel>0</channel></attributes></ViewSetup></ViewSetups>
        <Timepoints type='pattern'><integerpattern>0-1</integerpattern></Timepoints>
        </SequenceDescription><ViewRegistrations><ViewRegistration timepoint='0' setup='0'>
        <ViewTransform><affine>1 0 0 100 0 1 0 0 0 0 4 8</affine></ViewTransform>
        </ViewRegistration><ViewRegistration timepoint='1' setup='0'>
        <ViewTransform><affine>0 1 0 90 -1 0 0 0 0 0 4 8</affine></ViewTransform>
        </ViewRegistration></ViewRegistrations><ziggurat_metadata setup='0'>
        {'version':1,'shape':[2,1,2,4,6],'timeStep':{'step':2,'unit':'s'}}
        </ziggurat_metadata></SpimData>
        """);
    targets.add(Target.input(views, "views.xml"));
  }

  private void arrays() throws IOException {
    Path n5 = folder("n5");
    Coords block = Coords.zyx(2, 20, 16);
    Fixtures.n5Dataset(
        n5.resolve("c0/s0"),
        VOLUME,
        block,
        false,
        ",'pixelResolution':{'unit':'nm','dimensions':[250,500,2000]}");
    Fixtures.n5Dataset(
        n5.resolve("c0/s1"),
        Voxels.random(Coords.zyx(3, 10, 12), VoxelType.UINT16, 1),
        block,
        true,
        ",'downsamplingFactors':[2,2,1],'transform':{'axes':['z','y','x'],'scale':[8,4,2],"
            + "'translate':[0,0,6],'units':['um','um','um']}");
    Path filtered = folder("filtered");
    Fixtures.json(
        filtered.resolve(".zarray"),
        "{'zarr_format':2,'shape':[3,20,24],'chunks':[3,20,24],'dtype':'>u2','order':'F',"
            + "'fill_value':7,'compressor':{'id':'gzip'},'filters':[{'id':'delta','dtype':'>u2'},"
            + "{'id':'shuffle','elementsize':2}]}");
    Fixtures.write(filtered.resolve("0.0.0"), Fixtures.gzip(VOLUME.voxels().toArray(JAVA_BYTE)));
    Fixtures.zarrArray(folder("raw"), VOLUME, "zyx");
    Path plate = folder("plate");
    Fixtures.json(plate.resolve(".zgroup"), "{'zarr_format':2}");
    Fixtures.json(
        plate.resolve(".zattrs"),
        "{'plate':{'rows':[{'name':'A'}],'columns':[{'name':'1'}],"
            + "'wells':[{'path':'A/1','rowIndex':0,'columnIndex':0}]}}");
    Fixtures.json(plate.resolve("A/1/.zgroup"), "{'zarr_format':2}");
    Fixtures.json(plate.resolve("A/1/.zattrs"), "{'well':{'images':[{'path':'0'}]}}");
    convert(plate.resolve("A/1/0"), "--format=ome-zarr-0.4 --chunks=3,20,24");
    for (Path folder : List.of(n5, filtered, folder("raw"), plate)) {
      targets.add(Target.input(folder, ""));
    }
  }

  private void annotatedStores() throws IOException {
    Path store =
        NgffFixtures.group(
            folder("annotated"),
            """
            'ome':{'version':'0.6','multiscales':[{'coordinateSystems':[{'name':'a','axes':%1$s},{'name':'b','axes':%1$s}],
            'datasets':[{'path':'0','coordinateTransformations':[{'type':'scale','scale':[1,2,-3,4],'output':'a'}]}],
            'coordinateTransformations':[{'type':'sequence','input':'a','output':'b','transformations':[
            {'type':'mapAxis','mapAxis':[0,1,3,2]},{'type':'affine','affine':[[1,0,0,0,0],[0,1,0,0,5],[0,0,3,4,6],[0,0,-4,3,7]]}]}]}],
            'omero':{'channels':[{'window':{'start':1,'end':9}},{'inverted':true}]}}\
            """
                .formatted(NgffFixtures.CZYX));
    NgffFixtures.tables(store);
    targets.add(Target.input(store, ""));
    for (int method : List.of(ZipEntry.STORED, ZipEntry.DEFLATED)) {
      NgffFixtures.zip(store, folder("zip" + method).resolve("a.ozx"), "", method);
      targets.add(Target.input(folder("zip" + method), "a.ozx"));
    }
    Path copy = folder("tables").resolve("a.zarr");
    Ziggurat.convert(new Job(store.toString(), copy.toString(), Outputs.settings()));
    targets.add(Target.output(folder("tables"), "a.zarr"));
    Fixtures.json(
        folder("raw").resolve(".zattrs"),
        "{'axis_names':['z','y','x'],'voxel_size':[40,8,4],'offset':[4,8,2],'units':['nm','nm','nm']}");
  }

  private void outputs() throws IOException {
    for (OutputFormat format : OutputFormat.values()) {
      output(format, "");
    }
    for (String codec : List.of("blosc-lz4", "zstd", "gzip", "none")) {
      output(OutputFormat.OME_ZARR_05, " --shards=none --chunks=3,20,24 --compression=" + codec);
    }
  }

  private void output(OutputFormat format, String options) throws IOException {
    Path folder = folder("output-" + targets.size());
    String name = "image" + format.ending();
    int levels = format == OutputFormat.TIFF_SLICES ? 1 : 2;
    convert(folder.resolve(name), "--levels=" + levels + " --format=" + format + options);
    targets.add(Target.output(folder, name));
  }

  private void convert(Path output, String options) throws IOException {
    Settings settings = Settings.parse(List.of((options + " --no-sync").split(" ")));
    Ziggurat.convert(new Job(folder("raw").toString(), output.toString(), settings));
  }

  /** One journal as it lies on disk, and one record that is given a sound frame after damage. */
  private void journals() throws IOException {
    ResumeKey key = new ResumeKey("0123456789abcdef", "--levels\n2", "fedcba9876543210");
    ImageInfo info = ImageInfo.of("volume", VOLUME.box().shape(), VOLUME.type());
    Summary summary = new Summary();
    summary.addVoxels(info, VOLUME, VOLUME.box());
    summary.addChecksum(0, Checksum.ofChunk(0, VOLUME.voxels()));
    Path file = folder("journal").resolve("journal");
    byte[] head;
    try (FileJournal journal = FileJournal.create(file, key, Inventory.EMPTY, List.of(), false)) {
      head = Files.readAllBytes(file);
      journal.record(Map.of(new Journal.TaskId(0, 0, 5), summary));
    }
    byte[] whole = Files.readAllBytes(file);
    Path record =
        Files.write(
            folder("record").resolve("task"),
            Arrays.copyOfRange(whole, head.length + 4, whole.length - 4));
    Consumer<byte[]> resume =
        bytes -> {
          Path copy = Fixtures.write(root.resolve("resumed"), bytes);
          try (FileJournal journal =
              FileJournal.resume(copy, _ -> key, false, StoragePath.of(root)).orElse(null)) {
            if (journal != null) {
              journal.takeSummary(0).window(info, 0);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    targets.add(new Target(folder("journal"), () -> resume.accept(Files.readAllBytes(file))));
    targets.add(
        new Target(
            folder("record"), () -> resume.accept(framed(head, Files.readAllBytes(record)))));
  }

  private static byte[] framed(byte[] head, byte[] record) {
    CRC32C crc = new CRC32C();
    crc.update(record);
    return ByteBuffer.allocate(head.length + record.length + 8)
        .put(head)
        .putInt(record.length)
        .put(record)
        .putInt((int) crc.getValue())
        .array();
  }
}
