package org.ziggurat.format.hdf5.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.chunked.Fixtures.image;
import static org.ziggurat.format.chunked.Fixtures.write;
import static org.ziggurat.format.hdf5.read.Hdf5Fixtures.ramp;
import static org.ziggurat.format.hdf5.read.Hdf5Fixtures.unpack;
import static org.ziggurat.testing.TestInputs.assertRefused;
import static org.ziggurat.testing.TestInputs.open;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class Hdf5Test {
  @TempDir Path folder;

  private Source dataset(String file, String name) throws IOException {
    return open(unpack(file, folder)).series().stream()
        .map(Series::image)
        .filter(image -> image.info().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"ends-in-tree.h5", "large-heaps.h5"})
  void anImageAmongManyObjectsIsFound(String file) throws IOException {
    Voxels.assertSame(
        Voxels.readAll(image(unpack(file, folder))),
        ramp(Coords.zyx(1, 4, 6), VoxelType.UINT16, 0));
  }

  @Test
  void attributesTooLargeForAHeapsBlocksAreRead() throws IOException {
    Attributes attributes =
        Hdf5Node.root(unpack("large-heaps.h5", folder)).require("image").attributes();
    assertThat(attributes.text("long 3")).isEqualTo("3".repeat(5000));
  }

  @ParameterizedTest
  @CsvSource({
    "gzip,INT32",
    "lzf,UINT16",
    "scaleoffset-integer,INT16",
    "scaleoffset-float,FLOAT32",
    "half,FLOAT32",
    "contiguous,FLOAT64",
    "bitshuffle,UINT16",
    "filter-skipped,UINT16"
  })
  void filtersAreUndone(String name, VoxelType type) throws IOException {
    Source source = dataset("filters.h5", name);
    SourceContract.check(source, ramp(Coords.zyx(5, 20, 21), type, 0));
    ReadMeter meter = new ReadMeter();
    try (Source.Reader reader = source.newReader(meter)) {
      reader.read(Voxels.zeros(source.info().bounds(), type));
    }
    assertThat(meter.bytes()).isEqualTo(source.layout().storedBytes());
  }

  @ParameterizedTest
  @CsvSource({
    "old-index.h5,tree",
    "new-indexes.h5,fixed",
    "new-indexes.h5,fixed-paged",
    "new-indexes.h5,extensible",
    "new-indexes.h5,extensible-paged",
    "new-indexes.h5,tree"
  })
  void everyKindOfIndexFindsChunksBetweenHoles(String file, String name) throws IOException {
    Block read = Voxels.readAll(dataset(file, name));
    Block diagonal = ramp(read.box().shape(), VoxelType.UINT8, 0);
    assertThat(read.box().positions())
        .allMatch(at -> read.valueAt(at) == (at.x() == at.y() ? diagonal.valueAt(at) : 9));
  }

  @Test
  void eachImageIsFoundOnceWithItsAxesAndVoxelSize() throws IOException {
    List<ImageInfo> images =
        open(unpack("described.h5", folder)).series().stream()
            .map(series -> series.image().info())
            .toList();
    assertThat(images).extracting(ImageInfo::name).containsExactly("a/probabilities", "mask");
    assertThat(images.getFirst().shape()).isEqualTo(new Coords(1, 2, 1, 6, 7));
    assertThat(images.getFirst().calibration()).isEqualTo(Calibration.micrometres(2, 0.1, 0.3));
    assertThat(images.getLast().type()).isEqualTo(VoxelType.UINT8);
  }

  @Test
  void imarisLosesItsPaddingAndKeepsItsMetadata() throws IOException {
    Source image = image(unpack("padded.ims", folder));
    SourceContract.check(image, ramp(new Coords(2, 2, 5, 20, 21), VoxelType.UINT16, 0));
    SourceContract.check(
        image.reductions().getFirst(), ramp(new Coords(2, 2, 5, 10, 10), VoxelType.UINT16, 0));
    assertThat(image.info().calibration().x()).isEqualTo(new Spacing(0.5, 10.25, true));
    assertThat(image.info().calibration().t()).isEqualTo(Spacing.of(2.5));
    assertThat(image.info().channels().getLast()).isEqualTo(new Channel("GFP", 0x00FF33));
  }

  @Test
  void imarisStatesItsOpticsAndDisplay() throws IOException {
    ImageInfo info = image(unpack("acquired.ims", folder)).info();

    assertThat(info.metadata().optics().quantities())
        .containsOnly(
            Map.entry(Optics.Quantity.MAGNIFICATION, 63.0),
            Map.entry(Optics.Quantity.NUMERICAL_APERTURE, 1.4),
            Map.entry(Optics.Quantity.REFRACTIVE_INDEX, 1.518));
    assertThat(info.channels())
        .containsExactly(
            new Channel("DAPI", 0x0033FF)
                .withDisplay(ChannelDisplay.USUAL.withRange(12.5, 194))
                .withOptics(
                    Optics.NONE
                        .with(Optics.Quantity.EXCITATION_WAVELENGTH, 405)
                        .with(Optics.Quantity.EMISSION_WAVELENGTH, 450)));
  }

  @Test
  void imarisKeepsUnevenTimesAndFallingExtents() throws IOException {
    ImageInfo info = image(unpack("acquired.ims", folder)).info();

    assertThat(info.metadata().planes().stated(PlaneTable.Column.TIME))
        .containsExactly(0.0, 1.5, 60.0);
    assertThat(info.calibration().t()).isEqualTo(Spacing.UNKNOWN);
    assertThat(info.toSpace())
        .isEqualTo(Affine.scaling(1, 0.25, -0.5).then(Affine.translation(0.5, 0.125, 2.75)));
  }

  @Test
  void imarisGivesItsTextOnlyWhenAsked() throws IOException {
    Path file = unpack("acquired.ims", folder);

    assertThat(image(file).info().toString()).doesNotContain("Jane");
    assertThat(open(file, "--keep-private").sources().getFirst().info().metadata().vendor())
        .containsEntry("Image/Description", "Biopsy of Jane Roe");
  }

  @ParameterizedTest
  @CsvSource({
    "resolution,   true,  0.04, 0.008, 0.004, 0.08, 0,  -0.012",
    "unitless,     false, 40,   8,     4,     0,    0,  0",
    "mirrored,     true,  2,    -0.5,  0.25,  0,    10, 0",
    "viewer,       true,  2,    0.5,   0.25,  0,    0,  0",
    "cosem,        true,  2,    0.5,   0.25,  4,    0,  0",
    "group/member, true,  2,    0.5,   0.25,  0,    0,  0",
    "malformed,    false, 1,    1,     1,     0,    0,  0"
  })
  void attributesPlaceADataset(
      String name, boolean physical, double z, double y, double x, double z0, double y0, double x0)
      throws IOException {
    ImageInfo info = dataset("placed.h5", name).info();

    assertThat(info.toSpace())
        .isEqualTo(Affine.scaling(z, y, x).then(Affine.translation(z0, y0, x0)));
    assertThat(info.calibration().x().physical()).isEqualTo(physical);
  }

  @Test
  void aMalformedOrInheritedVoxelSizeIsNoted() throws IOException {
    assertThat(open(unpack("placed.h5", folder)).notes())
        .anyMatch(note -> note.contains("transform of /malformed"))
        .anyMatch(note -> note.contains("group/member comes from a group"));
  }

  @Test
  void anUnknownFilterIsNamedWithItsDataset() throws IOException {
    assertRefused(unpack("szip.h5", folder), "szip", "/cells");
  }

  @Test
  void aCutFileIsRefusedAsItIsOpened() throws IOException {
    Path file = unpack("filters.h5", folder);
    write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
    assertThatThrownBy(() -> open(file)).hasMessageContainingAll(file.toString(), "incomplete");
  }

  @Test
  void aDamagedChunkIsNamed() throws IOException {
    Path file = unpack("filters.h5", folder);
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("x^") + 5] ^= 1;
    assertRefused(write(file, bytes), "The chunk at 0,0,0 of /gzip", "checksum");
  }

  @Test
  void aDamagedKeyDoesNotHideItsChunk() throws IOException {
    Path file = unpack("old-index.h5", folder);
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("TREE\1\0") + 24 + 8] ^= 0x40;
    assertRefused(write(file, bytes), "the chunk index of /tree");
  }
}
