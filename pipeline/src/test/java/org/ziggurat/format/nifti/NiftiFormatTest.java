package org.ziggurat.format.nifti;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.nifti.NiftiWriter.ascii;
import static org.ziggurat.format.nifti.NiftiWriter.floats;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class NiftiFormatTest {
  private static final Block VOLUME = Voxels.random(Coords.zyx(3, 4, 5), VoxelType.INT16, 1);

  @TempDir Path folder;

  private static ByteBuffer header() {
    return NiftiWriter.one(LITTLE_ENDIAN, 4, 5, 4, 3);
  }

  private Path save(ByteBuffer header) throws IOException {
    return Files.write(
        folder.resolve("a.nii"), Volumes.join(header.array(), Volumes.bytes(VOLUME)));
  }

  /** Where the voxel at x 1, y 2 and z 3 lies in a system, as x, y and z in millimetres. */
  private static double[] position(ImageInfo info, int transform) {
    Affine map =
        info.calibration().toAffine().then(info.metadata().transforms().get(transform).map());
    return IntStream.of(2, 1, 0).mapToDouble(row -> map.apply(row, 3, 2, 1) / 1000).toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "1, false, 2, UINT8, .nii", "1, true, 4, INT16, .nii.gz", "1, true, 16, FLOAT32, .nii",
    "1, false, 512, UINT16, .nii.bz2", "2, false, 64, FLOAT64, .NII.GZ",
        "2, true, 1280, UINT64, .nii"
  })
  void fiveDimensionsAreRead(
      int version, boolean isBig, int datatype, VoxelType type, String ending) throws IOException {
    Block image = Voxels.random(new Coords(2, 3, 4, 5, 6), type, 1);
    ByteOrder order = isBig ? BIG_ENDIAN : LITTLE_ENDIAN;
    int[] sizes = {6, 5, 4, 2, 3};
    ByteBuffer header =
        version == 1
            ? NiftiWriter.one(order, datatype, sizes)
            : NiftiWriter.two(order, datatype, sizes);
    byte[] bytes = Volumes.join(header.array(), Volumes.bytes(image, "xyztc", order));
    bytes =
        ending.length() == 4
            ? bytes
            : ending.endsWith("2") ? Volumes.bzip2(bytes) : Volumes.gzip(bytes);
    Source source = Volumes.image(Files.write(folder.resolve("brain" + ending), bytes));
    SourceContract.check(source, image);
    assertThat(source.info().name()).isEqualTo("brain");
    assertThat(source.info().calibration())
        .isEqualTo(Calibration.micrometres(3000, 2000, 500).with(Axis.T, Spacing.of(1.5)));
  }

  @ParameterizedTest
  @CsvSource({"ni1, a.hdr, NIfTI-1", "ni1, a.img.gz, NIfTI-1", "xyz, a.hdr, Analyze 7.5"})
  void aPairOpensFromEitherFile(String magic, String name, String format) throws IOException {
    Path header =
        Files.write(
            folder.resolve("a.hdr"), header().put(344, ascii(magic)).putFloat(108, 0).array());
    assertThatThrownBy(() -> Volumes.open(header)).hasMessageContaining("a.img");
    Path voxels = Files.write(folder.resolve("a.img.gz"), Volumes.gzip(Volumes.bytes(VOLUME)));
    Dataset dataset = Volumes.open(folder.resolve(name));
    SourceContract.check(dataset.series().getFirst().image(), VOLUME);
    assertThat(dataset.format()).isEqualTo(format);
    assertThat(dataset.files()).containsExactly(StoragePath.of(header), StoragePath.of(voxels));
  }

  @Test
  void colourIsInterleaved() throws IOException {
    Block image = Voxels.random(new Coords(1, 3, 2, 4, 5), VoxelType.UINT8, 1);
    byte[] bytes =
        Volumes.join(
            NiftiWriter.one(LITTLE_ENDIAN, 128, 5, 4, 2).array(),
            Volumes.bytes(image, "cxyzt", LITTLE_ENDIAN));
    Source source = Volumes.image(Files.write(folder.resolve("a.nii"), bytes));
    SourceContract.check(source, image);
    assertThat(source.info().kind()).isEqualTo(ImageInfo.Kind.RGB);
  }

  @Test
  void aMirrorLeavesTheVoxelSizePositive() throws IOException {
    ByteBuffer header =
        floats(
            header().putShort(254, (short) 4), 280, -0.5f, 0, 0, 90, 0, 2, 0, -126, 0, 0, 3, -72);
    ImageInfo info = Volumes.image(save(header)).info();
    assertThat(info.toSpace().get(2, 2)).isEqualTo(500);
    assertThat(info.metadata().transforms().getLast().system()).isEqualTo("mni152");
    assertThat(position(info, 1)).containsExactly(89.5, -122, -63);
    assertThat(info.metadata().orientation())
        .isEqualTo(
            Map.of(
                Axis.X,
                "right-to-left",
                Axis.Y,
                "posterior-to-anterior",
                Axis.Z,
                "inferior-to-superior"));
  }

  @Test
  void aQuaternionTurnsAndItsSignMirrors() throws IOException {
    // A quarter turn about z takes x to y.
    ByteBuffer header =
        floats(
            header().putShort(252, (short) 1).putFloat(76, -1), 256, 0, 0, 0.70710678f, 10, 20, 30);
    ImageInfo info = Volumes.image(save(header)).info();
    assertThat(position(info, 0)).containsExactly(new double[] {6, 20.5, 21}, within(1e-5));
    assertThat(info.metadata().orientation())
        .isEqualTo(
            Map.of(
                Axis.X,
                "posterior-to-anterior",
                Axis.Y,
                "right-to-left",
                Axis.Z,
                "superior-to-inferior"));
  }

  @Test
  void aStretchToATemplateIsNotTheVoxelSize() throws IOException {
    ByteBuffer header =
        header().putShort(252, (short) 1).putShort(254, (short) 3).putFloat(256, 0.1f);
    ImageInfo info =
        Volumes.image(save(floats(header, 280, 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0))).info();
    assertThat(info.calibration().x().step()).isEqualTo(500, within(1e-6));
    assertThat(info.metadata().transforms())
        .extracting(Transform::system)
        .containsExactly("scanner", "talairach");
    assertThat(position(info, 1)).containsExactly(new double[] {6, 2, 3}, within(1e-6));
    assertThat(info.metadata().orientation()).as("of an oblique volume").isEmpty();
  }

  @Test
  void aSlopeIsRecordedAndNotApplied() throws IOException {
    Source source = Volumes.image(save(floats(floats(header(), 112, 0.1f, -10), 124, 10, 0)));
    SourceContract.check(source, VOLUME);
    assertThat(source.info().metadata().rescale()).contains(new Rescale(0.1, -10, ""));
    assertThat(source.info().channels().getFirst().display().range())
        .contains(new ChannelDisplay.Window(100, 200));
  }

  @Test
  void noUnitIsInvented() throws IOException {
    Dataset dataset = Volumes.open(save(header().put(123, (byte) 0)));
    assertThat(dataset.series().getFirst().image().info().calibration().z())
        .isEqualTo(new Spacing(3, 0, false));
    assertThat(dataset.notes()).singleElement().asString().contains("--voxel-size");
  }

  @Test
  void anAtlasIsLabels() throws IOException {
    assertThat(Volumes.image(save(header().putShort(68, (short) 1002))).info().kind())
        .isEqualTo(ImageInfo.Kind.LABELS);
  }

  @Test
  void freeTextIsPrivate() throws IOException {
    ByteBuffer header = ByteBuffer.allocate(368).order(LITTLE_ENDIAN).put(header().array());
    header
        .put(148, ascii("Doe"))
        .putFloat(108, 368)
        .put(348, (byte) 1)
        .putInt(16)
        .putInt(6)
        .put(ascii("Jane"));
    Path file = save(header);
    assertThat(Volumes.image(file).info().toString()).doesNotContain("Doe", "Jane");
    assertThat(Volumes.image(file, "--keep-private").info().metadata().vendor())
        .isEqualTo(Map.of("descrip", "Doe", "extension 1, code 6", "Jane"));
  }

  @Test
  void aShortFileIsDamagedAndAVariantIsNamed() throws IOException {
    assertThatThrownBy(() -> Volumes.open(save(header().putShort(46, (short) 4))))
        .hasMessageContainingAll("a.nii", "too short");
    Probe wide = Probe.of(save(header().putShort(70, (short) 1536)));
    assertThatThrownBy(() -> new NiftiFormat().open(wide, Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContaining("128-bit");
  }

  @Test
  void otherProgramsFilesWithTheseEndingsAreLeftAlone() throws IOException {
    Files.writeString(folder.resolve("a.hdr"), "ENVI\nsamples = 5\n".repeat(40));
    Files.write(folder.resolve("a.img"), Volumes.bytes(VOLUME));
    Files.write(folder.resolve("a.dat"), header().putInt(344, 0).array());
    for (String name : List.of("a.hdr", "a.img", "a.dat")) {
      assertThat(new NiftiFormat().open(Probe.of(folder.resolve(name)), Settings.DEFAULTS))
          .isEmpty();
    }
  }
}
