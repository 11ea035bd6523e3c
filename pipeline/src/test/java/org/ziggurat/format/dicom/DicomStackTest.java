package org.ziggurat.format.dicom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.dicom.DicomChecks.assertPlanes;
import static org.ziggurat.format.dicom.DicomChecks.assertVoxels;
import static org.ziggurat.format.dicom.DicomChecks.folderOf;
import static org.ziggurat.format.dicom.DicomWriter.group;
import static org.ziggurat.format.dicom.DicomWriter.image;
import static org.ziggurat.format.dicom.DicomWriter.slice;
import static org.ziggurat.testing.TestInputs.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;

class DicomStackTest {
  private static final int POSITION = 0x00200032;
  private static final int ORIENTATION = 0x00200037;
  private static final int ACQUISITION = 0x00200012;
  private static final int SLOPE = 0x00281053;

  @TempDir Path folder;

  private Source open(DicomWriter... files) throws IOException {
    return TestInputs.image(folderOf(folder, files));
  }

  private static List<Source> all(Path input) {
    return TestInputs.open(input).sources();
  }

  @Test
  void slicesAreOrderedByPositionWhetherTheFolderOrOneOfThemIsOpened() throws IOException {
    Path scan = folderOf(folder, slice(1, 0), slice(2, -5), slice(3, -2.5));
    Files.writeString(scan.resolve("README"), "Scanned on a Tuesday.");
    for (Path input : List.of(scan, scan.resolve("IM98"))) {
      Source source = TestInputs.image(input);
      assertVoxels(
          source, Coords.zyx(3, 2, 3), 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1);
      assertThat(source.info().toSpace().toList())
          .containsExactly(
              2500.0, 0.0, 0.0, -5000.0, 0.0, 500.0, 0.0, 20000.0, 0.0, 0.0, 250.0, 10000.0);
      assertThat(source.info().metadata().orientation().values())
          .containsExactly("inferior-to-superior", "anterior-to-posterior", "right-to-left");
      assertThat(TestInputs.open(input).files()).contains(StoragePath.of(scan.resolve("IM97")));
    }
  }

  /** Where a voxel is in the patient, in millimetres and DICOM's order of axes. */
  private static double[] inPatient(Source source, double... index) {
    ImageInfo info = source.info();
    Affine map = info.calibration().toAffine().then(info.metadata().transforms().getLast().map());
    return IntStream.of(2, 1, 0).mapToDouble(row -> map.apply(row, index) / 1000).toArray();
  }

  @Test
  void aSagittalStackRisesAlongItsNormalAndKeepsItsPlace() throws IOException {
    Source source =
        open(
            slice(1, 0).set(ORIENTATION, "DS", 0, 1, 0, 0, 0, -1).set(POSITION, "DS", 4, 20, 30),
            slice(2, 0).set(ORIENTATION, "DS", 0, 1, 0, 0, 0, -1).set(POSITION, "DS", 7, 20, 30));
    assertPlanes(source, 1, 1, 2, 2, 1);
    assertThat(inPatient(source, 1, 1, 2))
        .containsExactly(new double[] {4, 20.5, 29.5}, within(1e-6));
    assertThat(source.info().metadata().orientation().values())
        .containsExactly("left-to-right", "superior-to-inferior", "anterior-to-posterior");
  }

  @Test
  void aTiltedGantryIsAShear() throws IOException {
    Object[] tilted = {1, 0, 0, 0, 0.8, -0.6};
    Source source =
        open(
            slice(1, 0).set(ORIENTATION, "DS", tilted), slice(2, 5).set(ORIENTATION, "DS", tilted));
    assertThat(inPatient(source, 1, 1, 0))
        .containsExactly(new double[] {10, 20.4, 4.7}, within(1e-6));
    assertThat(source.info().metadata().orientation()).containsOnlyKeys(Axis.Z, Axis.X);
  }

  @Test
  void unevenSlicesGetNoSizeAlongZButKeepTheirPositions() throws IOException {
    Dataset dataset =
        TestInputs.open(folderOf(folder, slice(1, 0), slice(2, 1), slice(3, 2), slice(4, 4)));
    ImageInfo info = dataset.sources().getFirst().info();
    assertThat(info.calibration().z().physical()).isFalse();
    assertThat(info.metadata().planes().stated(PlaneTable.Column.POSITION_Z))
        .containsExactly(0.0, 1000.0, 2000.0, 4000.0);
    assertThat(dataset.notes()).singleElement().asString().contains("not evenly spaced");
  }

  @Test
  void roundedPositionsAreEvenButASliceOutOfLineIsNot() throws IOException {
    assertThat(open(slice(1, 0), slice(2, 0.63), slice(3, 1.25)).info().calibration().z().step())
        .isEqualTo(625);
    Source crooked = open(slice(1, 0), slice(2, 1).set(POSITION, "DS", 11, 20, 1), slice(3, 2));
    assertThat(crooked.info().calibration().z().physical()).isFalse();
  }

  @Test
  void aMissingOrCutSliceIsAnErrorUnlessGapsAreFilled() throws IOException {
    Path scan = folderOf(folder, slice(1, 0), slice(2, 1), slice(4, 3));
    assertRefused(scan, "missing 1 plane", "--fill-gaps");
    byte[] third = slice(3, 2).toFile();
    Files.write(scan.resolve("third"), Arrays.copyOf(third, third.length - 2));
    assertRefused(scan, "third is damaged");
    assertRefused(scan.resolve("IM99"), "third is damaged");
    Source filled = TestInputs.image(scan, "--fill-gaps");
    assertPlanes(filled, 1, 1, 4, 1, 2, 0, 4);
    assertThat(filled.info().calibration().z().step()).isEqualTo(1000);
  }

  @Test
  void seriesAndLocalisersStayApartAndAFileOpensOnlyItsOwnImage() throws IOException {
    Path scan =
        folderOf(
            folder,
            slice(7, 0).set(0x0020000E, "UI", "1.2.3.5").set(0x00200011, "IS", 3),
            slice(1, 0),
            slice(2, 1),
            slice(3, 0).set(ORIENTATION, "DS", 1, 0, 0, 0, 0, -1),
            image(1, 1, 1, 8).without(0x00280100).set(0x0040A040, "CS", "A REPORT"));
    assertThat(all(scan))
        .extracting(source -> source.info().name())
        .containsExactly("CT series 2", "CT series 2 (2)", "CT series 3");
    assertPlanes(TestInputs.image(scan.resolve("IM97")), 1, 1, 2, 1, 2);
    assertRefused(scan.resolve("IM95"), "holds no image");
  }

  @Test
  void slicesAtOnePositionAreTimePointsInTheOrderOfTheClockEvenPastMidnight() throws IOException {
    List<String> times = List.of("20200101235959.5", "20200102000001.5", "20200102000003.5");
    DicomWriter[] files = new DicomWriter[6];
    Arrays.setAll(files, i -> slice(6 - i, i % 2).set(0x0008002A, "DT", times.get(i / 2)));
    Source source = open(files);
    assertPlanes(source, 3, 1, 2, 6, 5, 4, 3, 2, 1);
    assertThat(source.info().calibration().t()).isEqualTo(Spacing.of(2));
  }

  @Test
  void anIncompleteTimePointIsNeverFilledFromAnother() throws IOException {
    DicomWriter[] files = new DicomWriter[5];
    Arrays.setAll(files, i -> slice(i + 2, (i + 1) % 3));
    assertRefused(folderOf(folder, files), "nothing says which time point");
    Arrays.setAll(files, i -> files[i].set(ACQUISITION, "IS", (i + 1) / 3));
    Path scan = folderOf(folder, files);
    assertRefused(scan, "missing 1 plane");
    assertPlanes(TestInputs.image(scan, "--fill-gaps"), 2, 1, 3, 0, 2, 3, 4, 5, 6);
  }

  @Test
  void twoScansThatOverlapAreTwoImages() throws IOException {
    DicomWriter[] files = new DicomWriter[6];
    Arrays.setAll(files, i -> slice(i + 1, i - (i >= 3 ? 1 : 0)).set(ACQUISITION, "IS", i / 3));
    List<Source> images = all(folderOf(folder, files));
    assertPlanes(images.getFirst(), 1, 1, 3, 1, 2, 3);
    assertPlanes(images.getLast(), 1, 1, 3, 4, 5, 6);
  }

  @Test
  void echoesAreChannelsAndPhaseIsAnImageOfItsOwn() throws IOException {
    List<Source> images =
        all(
            folderOf(
                folder,
                slice(1, 0).set(0x00180081, "DS", 80),
                slice(2, 0).set(0x00180081, "DS", 9.5),
                slice(3, 0).set(0x00080008, "CS", "ORIGINAL", "PRIMARY", "P")));
    assertPlanes(images.getFirst(), 1, 2, 1, 2, 1);
    assertThat(images.getFirst().info().channels())
        .extracting(Channel::name)
        .containsExactly("Echo 9.5 ms", "Echo 80 ms");
    assertPlanes(images.getLast(), 1, 1, 1, 3);
  }

  @Test
  void anExactCopyIsLeftOutButAnotherVersionIsKept() throws IOException {
    assertPlanes(open(slice(1, 0), slice(2, 1), slice(2, 1)), 1, 1, 2, 1, 2);
    assertThat(all(folderOf(folder, slice(1, 0), slice(1, 0).words(1, 2, 3, 4, 5, 6)))).hasSize(2);
  }

  @Test
  void withoutPositionsSectionsStackByNumberButRadiographsStayApart() throws IOException {
    DicomWriter[] files = {slice(2, 0).without(POSITION), slice(1, 0).without(POSITION)};
    Source source = open(files);
    assertPlanes(source, 1, 1, 2, 1, 2);
    assertThat(source.info().calibration().z()).isEqualTo(Spacing.UNKNOWN);
    Arrays.setAll(files, i -> files[i].set(0x00080060, "CS", "DX"));
    assertThat(all(folderOf(folder, files))).hasSize(2);
  }

  @Test
  void anEnhancedFileIsArrangedByItsFramesOwnAttributes() throws IOException {
    DicomWriter[] frames = new DicomWriter[4];
    Arrays.setAll(
        frames,
        i ->
            group(0x00209113, POSITION, "DS", 0, 0, i < 2 ? 3 : 1)
                .group(0x00209111, new DicomWriter().set(0x00209128, "UL", 2 - i % 2))
                .group(0x00189117, new DicomWriter().set(0x00189087, "FD", i % 2 == 0 ? 1000 : 0)));
    Source source =
        open(
            image(1, 1, 1, 8)
                .frames(4)
                .group(0x52009229, group(0x00209116, ORIENTATION, "DS", 1, 0, 0, 0, 1, 0))
                .group(0x52009230, frames)
                .bytes(1, 2, 3, 4));
    assertPlanes(source, 2, 1, 2, 4, 2, 3, 1);
    assertThat(source.info().calibration().z().step()).isEqualTo(2000);
    assertThat(source.info().metadata().modulos().getFirst().labels()).containsExactly("0", "1000");
  }

  @Test
  void aSegmentationHasAChannelForEachSegmentAndZerosForItsOmittedFrames() throws IOException {
    BiFunction<Integer, Integer, DicomWriter> frame =
        (segment, z) ->
            group(0x00209113, POSITION, "DS", 0, 0, z)
                .group(0x0062000A, new DicomWriter().set(0x0062000B, "US", segment));
    Source source =
        open(
            image(1, 1, 1, 8)
                .frames(2)
                .set(ORIENTATION, "DS", 1, 0, 0, 0, 1, 0)
                .set(0x00180088, "DS", 2)
                .set(0x00620001, "CS", "FRACTIONAL")
                .group(
                    0x00620002,
                    new DicomWriter().set(0x00620004, "US", 1).set(0x00620005, "LO", "Liver"))
                .group(0x52009230, frame.apply(1, 0), frame.apply(2, 4))
                .bytes(5, 6));
    assertPlanes(source, 1, 2, 3, 5, 0, 0, 0, 0, 6);
    assertThat(source.info().channels())
        .extracting(Channel::name)
        .containsExactly("Liver", "Segment 2");
  }

  @Test
  void aFilmRunsAlongTimeAndADoseGridAlongZ() throws IOException {
    Source film = open(image(1, 1, 1, 8).frames(3).set(0x00181063, "DS", 40).bytes(1, 2, 3));
    assertPlanes(film, 3, 1, 1, 1, 2, 3);
    assertThat(film.info().calibration().t()).isEqualTo(Spacing.of(0.04));
    Source dose =
        open(
            slice(1, 7)
                .set(0x00280011, "US", 1)
                .frames(3)
                .set(0x3004000C, "DS", 0, -2, -4)
                .words(1, 1, 2, 2, 3, 3));
    assertPlanes(dose, 1, 1, 3, 3, 2, 1);
    assertThat(dose.info().calibration().z()).isEqualTo(new Spacing(2000, 3000, true));
  }

  @Test
  void aSlopeIsRecordedAndTheWindowIsInStoredValues() throws IOException {
    Source source =
        open(
            slice(9, 0)
                .set(SLOPE, "DS", 2)
                .set(0x00281052, "DS", -1000)
                .set(0x00281050, "DS", 40, 7)
                .set(0x00281051, "DS", 400, 7));
    assertPlanes(source, 1, 1, 1, 9);
    assertThat(source.info().metadata().rescale()).contains(new Rescale(2, -1000, "HU"));
    assertThat(source.info().channels().getFirst().display().range())
        .contains(new ChannelDisplay.Window(420, 620));
  }

  @Test
  void slopesThatDifferFollowTheirSlicesIntoAnOutput() throws IOException {
    Path scan =
        folderOf(
            folder, slice(1, 2).set(SLOPE, "DS", 3), slice(2, 1).set(SLOPE, "DS", 2), slice(3, 0));
    Path output = folder.resolve("out.zarr");
    Outputs.convert(scan, output, "--crop=z=1:3", "--flip=z");
    Source source = TestInputs.image(output);
    assertPlanes(source, 1, 1, 2, 1, 2);
    assertThat(source.info().metadata().rescale())
        .contains(
            Rescale.byPlane(
                Map.of(
                    Coords.ZEROS,
                    new Rescale(3, 0, ""),
                    Coords.ZEROS.with(Axis.Z, 1),
                    new Rescale(2, 0, ""))));
    assertThat(TestInputs.open(scan, "--scale=2,1,1").notes())
        .anyMatch(note -> note.startsWith("Left out") && note.contains("slope"));
  }

  @Test
  void aFolderOfOtherImagesIsNotTakenForAStrayDicomFile() throws IOException {
    slice(1, 0).write(folder.resolve("stray.dcm"));
    Files.createFile(folder.resolve("a.czi"));
    assertThat(new DicomFormat().open(Probe.of(folder), Settings.DEFAULTS)).isEmpty();
    slice(2, 1).write(folder.resolve("second.dcm"));
    assertThat(TestInputs.open(folder).notes()).singleElement().asString().contains("not DICOM");
  }

  @Test
  void subfoldersAreOneInputIfTheyHoldOneStudyOrHaveAnIndex() throws IOException {
    slice(1, 0).write(folder.resolve("a/1/IM1"));
    slice(2, 1).write(folder.resolve("a/2/IM1"));
    assertPlanes(TestInputs.image(folder), 1, 1, 2, 1, 2);
    slice(3, 0).set(0x0020000D, "UI", "1.2.9").write(folder.resolve("b/IM1"));
    assertThatThrownBy(() -> all(folder)).isInstanceOf(UnknownFormatException.class);
    Path index =
        new DicomWriter()
            .set(0x00020002, "UI", "1.2.840.10008.1.3.10")
            .write(folder.resolve("DICOMDIR"));
    assertThat(all(folder)).hasSize(2);
    assertThat(all(index)).hasSize(2);
  }
}
