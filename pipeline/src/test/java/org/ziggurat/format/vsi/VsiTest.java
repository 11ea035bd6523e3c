package org.ziggurat.format.vsi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.vsi.VsiWriter.PATIENT;
import static org.ziggurat.format.vsi.VsiWriter.dimension;
import static org.ziggurat.format.vsi.VsiWriter.ets;
import static org.ziggurat.format.vsi.VsiWriter.node;
import static org.ziggurat.format.vsi.VsiWriter.quantity;
import static org.ziggurat.format.vsi.VsiWriter.set;
import static org.ziggurat.format.vsi.VsiWriter.stack;
import static org.ziggurat.format.vsi.VsiWriter.vsi;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.InputSearch;
import org.ziggurat.Ziggurat;
import org.ziggurat.codec.jpeg.CodedTile;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.vsi.VsiWriter.Node;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.CopiedTiles;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class VsiTest {
  private static final Coords PLANE = Coords.zyx(1, 4, 6);
  private static final Block GREY = Voxels.random(PLANE, VoxelType.UINT8, 1);

  @TempDir Path folder;

  private Path save(Node stack, byte[] ets) throws IOException {
    return VsiWriter.save(folder, vsi(List.of(stack)), Map.of(1, ets));
  }

  private static byte[] oneTile(int codec) {
    return ets(
        PLANE,
        VoxelType.UINT8,
        codec,
        Map.of(List.of(0, 0, 0, 0), GREY.voxels().toArray(JAVA_BYTE)));
  }

  @Test
  void dimensionsAreTheAxesThatTheTreeNames() throws IOException {
    Block expected = Voxels.random(new Coords(2, 2, 3, 4, 6), VoxelType.UINT16, 2);
    Map<List<Integer>, byte[]> tiles = new HashMap<>();
    for (Coords at : Box.of(new Coords(2, 2, 3, 1, 1)).positions()) {
      tiles.put(
          List.of(0, 0, (int) at.t(), (int) at.z(), (int) at.c(), 0),
          Voxels.crop(expected, Box.at(at, PLANE)).voxels().toArray(JAVA_BYTE));
    }
    Node stack =
        stack(
            1,
            "cells",
            0,
            PLANE,
            Coords.ZEROS,
            node(2003, new int[] {2, 3, 2}),
            dimension(0, 2),
            dimension(1, 1, quantity(2013, "10^-9m^1", -400)),
            dimension(
                2,
                4,
                node(2021, "Cy5"),
                quantity(2417, "10^-9m^1", 670),
                node(2003, new double[] {5, 900}),
                set(2004, node(0x10000002, new byte[] {0, 0, 0, 0, 64, -1}))),
            set(
                2002,
                0,
                set(2037, node(2053, new int[] {0, 0, 6, 4})),
                set(2006, quantity(2017, "10^-3s^1", 500))),
            set(2002, 1, set(2006, quantity(2017, "10^-3s^1", 15_500))));
    Source image = TestInputs.image(save(stack, ets(PLANE, VoxelType.UINT16, 0, tiles)));

    SourceContract.check(image, expected);
    assertThat(image.info().name()).isEqualTo("cells");
    assertThat(image.info().calibration())
        .isEqualTo(
            new Calibration(
                Spacing.of(15),
                Spacing.of(0.4),
                new Spacing(0.5, 200, true),
                new Spacing(0.25, -100, true)));
    Channel first = image.info().channels().getFirst();
    assertThat(first.name()).isEqualTo("Cy5");
    assertThat(first.rgb()).isEqualTo(0xFF4000);
    assertThat(first.display().range()).contains(new ChannelDisplay.Window(5, 900));
    assertThat(first.optics().get(Optics.Quantity.EMISSION_WAVELENGTH)).isEqualTo(670);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 6})
  void tilesLieOnAShiftedGridOverTheBackgroundAtEveryLevel(int shift) throws IOException {
    Block tile = Pictures.decode(jpeg());
    Coords origin = Coords.ZEROS.with(Axis.X, shift);
    int first = shift == 0 ? 0 : -1;
    Path file =
        save(
            stack(1, "20x", 0, Coords.zyx(1, 30, 40), origin),
            ets(
                tile.box().shape(),
                VoxelType.UINT8,
                2,
                Map.of(
                    List.of(first, 0, 0, 0),
                    jpeg(),
                    List.of(2, 1, 0, 0),
                    jpeg(),
                    List.of(0, 0, 0, 1),
                    jpeg())));
    Source image = TestInputs.image(file);
    Block full = background(30, 40);
    full.copyFrom(tile.translate(origin.plus(new Coords(0, 0, 0, 0, 16L * first))));
    full.copyFrom(tile.translate(origin.plus(new Coords(0, 0, 0, 16, 32))));
    Block half = background(15, 20);
    half.copyFrom(tile.translate(Coords.ZEROS.with(Axis.X, shift / 2)));

    SourceContract.check(image, full);
    assertThat(image.reductions()).hasSize(1);
    SourceContract.check(image.reductions().getFirst(), half);
    assertThat(image.info().kind()).isEqualTo(ImageInfo.Kind.RGB);
    assertThat(image.codedTiles().isPresent()).isEqualTo(shift == 0);
    if (shift == 0) {
      CopiedTiles.check(file);
    }
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("skipped");
  }

  private static byte[] jpeg() throws IOException {
    return Pictures.encode(
        Pictures.waves(new BufferedImage(16, 16, BufferedImage.TYPE_3BYTE_BGR)), "jpeg", _ -> {});
  }

  private static Block background(int height, int width) {
    Block block = Voxels.zeros(Box.of(new Coords(1, 3, 1, height, width)), VoxelType.UINT8);
    block.voxels().fill((byte) 0xEE);
    return block;
  }

  @ParameterizedTest
  @CsvSource({
    "lossless 8x3 predictor 1, 5",
    "lossless 16x1 predictor 4, 5",
    "j2k 16x1, 3",
    "j2k 8x3, 3"
  })
  void losslessCodecsAreExact(String name, int codec) throws IOException {
    CodedTile tile = CodedTile.named(name);
    Path file =
        save(
            stack(1, "", 0, tile.shape(), Coords.ZEROS),
            ets(tile.shape(), tile.type(), codec, Map.of(List.of(0, 0, 0), tile.bytes())));
    tile.assertDecodedAs(Voxels.readAll(TestInputs.image(file)));
  }

  @ParameterizedTest
  @CsvSource({"0, 1, 3", "1, 3, 1"})
  void rawColourIsInTheOrderThatTheHeaderStates(byte order, int red, int blue) throws IOException {
    byte[] ets =
        ets(
            Coords.ONES.with(Axis.C, 3),
            VoxelType.UINT8,
            0,
            Map.of(List.of(0, 0, 0), new byte[] {1, 2, 3}));
    ets[64 + 148] = order;
    Block voxels =
        Voxels.readAll(TestInputs.image(save(stack(1, "", 0, Coords.ONES, Coords.ZEROS), ets)));
    assertThat(voxels.voxels().toArray(JAVA_BYTE)).containsExactly(red, 2, blue);
  }

  @Test
  void scansAreImagesAndTheLabelAndOverviewOnlyOnRequest() throws IOException {
    List<Node> stacks =
        List.of(
            stack(1, "Label", 256, PLANE, Coords.ZEROS),
            stack(2, "Overview", 1, PLANE, Coords.ZEROS),
            stack(3, "40x", 0, PLANE, Coords.ZEROS),
            stack(4, "40x FocusMap", 4, PLANE, Coords.ZEROS),
            stack(5, "40x", 0, PLANE, Coords.ZEROS));
    Path file =
        VsiWriter.save(
            folder,
            vsi(stacks),
            Map.of(1, oneTile(0), 2, oneTile(0), 3, oneTile(0), 5, oneTile(0)));
    Path member = folder.resolve("_slide_/stack5/frame_t.ets");

    for (Path opened : List.of(file, member)) {
      Dataset dataset = TestInputs.open(opened);
      assertThat(dataset.sources())
          .extracting(image -> image.info().name())
          .containsExactly("40x", "40x #2");
      assertThat(dataset.sources().getFirst().info().toString()).doesNotContain(PATIENT);
      assertThat(dataset.files()).contains(StoragePath.of(file), StoragePath.of(member));
    }
    Path label = folder.resolve("_slide_/stack1/frame_t.ets");
    assertThat(InputSearch.ofFile(label, Settings.DEFAULTS))
        .isPresent()
        .isEqualTo(InputSearch.ofFile(file, Settings.DEFAULTS));
    List<Source> all = TestInputs.open(file, "--keep-private").sources();
    assertThat(all)
        .extracting(image -> image.info().name())
        .containsExactly("40x", "40x #2", "Overview", "Label");
    assertThat(all.getFirst().info().metadata().vendor()).containsValue(PATIENT);
  }

  @Test
  void aSmallImageIsInTheFilesOwnPagesAndIsNotItsPreview() throws IOException {
    Node plane =
        set(2002, 0, set(2037, node(2053, new int[] {0, 0, 6, 4})), new Node(2016, 1, new byte[2]));
    Block preview = Voxels.random(Coords.zyx(1, 2, 3), VoxelType.UINT8, 5);
    Path file =
        VsiWriter.save(
            folder,
            vsi(List.of(stack(1, "", 0, PLANE, Coords.ZEROS, plane)), preview, GREY),
            Map.of());

    SourceContract.check(TestInputs.image(file), GREY);
    assertThat(TestInputs.image(file).info().calibration().x().step()).isEqualTo(0.25);
  }

  @Test
  void aServersFolderIsFoundWithoutAListing() throws IOException {
    save(stack(1, "", 0, PLANE, Coords.ZEROS), oneTile(0));
    try (FileServer server = new FileServer(folder);
        Dataset dataset = Ziggurat.open(server.url("slide.vsi"), Settings.DEFAULTS)) {
      Voxels.assertSame(Voxels.readAll(dataset.sources().getFirst()), GREY);
    }
  }

  @Test
  void aMissingFolderIsNamed() throws IOException {
    Path file =
        VsiWriter.save(folder, vsi(List.of(stack(1, "", 0, PLANE, Coords.ZEROS)), GREY), Map.of());
    TestInputs.assertRefused(file, "slide.vsi", "_slide_", "stack1");
  }

  @Test
  void aPlaneWithoutTilesNeedsFillGaps() throws IOException {
    Path file =
        save(
            stack(1, "", 0, PLANE, Coords.ZEROS, node(2003, new int[] {2}), dimension(0, 2)),
            oneTile(0));
    Block expected = Voxels.zeros(Box.of(PLANE.with(Axis.T, 2)), VoxelType.UINT8);
    expected.copyFrom(GREY);

    TestInputs.assertRefused(file, "1 plane", "--fill-gaps");
    SourceContract.check(TestInputs.image(file, "--fill-gaps"), expected);
  }

  @Test
  void aCutEtsFileIsRefused() throws IOException {
    byte[] whole = oneTile(0);
    TestInputs.assertRefused(
        save(stack(1, "", 0, PLANE, Coords.ZEROS), Arrays.copyOf(whole, whole.length - 1)),
        "frame_t.ets",
        "past the end");
  }

  @ParameterizedTest
  @CsvSource({"8, 1, PNG", "0, 9, a dimension other than"})
  void anUnreadVariantIsNamed(int codec, int meaning, String words) throws IOException {
    Path file =
        save(
            stack(1, "", 0, PLANE, Coords.ZEROS, node(2003, new int[] {2}), dimension(0, meaning)),
            oneTile(codec));
    assertThatThrownBy(() -> new VsiFormat().open(Probe.of(file), Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContainingAll("slide.vsi", words);
  }

  @ParameterizedTest
  @CsvSource({"0, 10, 30", "1, 30, 10"})
  void aColouredBackgroundKeepsItsColour(byte order, byte red, byte blue) throws IOException {
    byte[] ets =
        ets(
            Coords.ONES.with(Axis.C, 3),
            VoxelType.UINT8,
            0,
            Map.of(List.of(0, 0, 0), new byte[] {7, 7, 7}));
    System.arraycopy(new byte[] {10, 20, 30}, 0, ets, 64 + 108, 3);
    ets[64 + 148] = order;
    Block expected = Voxels.zeros(Box.of(new Coords(1, 3, 1, 1, 2)), VoxelType.UINT8);
    expected.voxels().copyFrom(MemorySegment.ofArray(new byte[] {7, red, 7, 20, 7, blue}));

    SourceContract.check(
        TestInputs.image(save(stack(1, "", 0, Coords.zyx(1, 1, 2), Coords.ZEROS), ets)), expected);
  }

  @ParameterizedTest
  @CsvSource({"16, true", "32, false"})
  void tilesAreNotCopiedWhereAColouredOneIsAbsent(int width, boolean areCopied) throws IOException {
    byte[] ets =
        ets(new Coords(1, 3, 1, 16, 16), VoxelType.UINT8, 2, Map.of(List.of(0, 0, 0), jpeg()));
    ets[64 + 108] = 10;
    Path file = save(stack(1, "", 0, Coords.zyx(1, 16, width), Coords.ZEROS), ets);

    assertThat(TestInputs.image(file).codedTiles().isPresent()).isEqualTo(areCopied);
  }

  @ParameterizedTest
  @CsvSource({"Overview, 1", "Label, 256"})
  void aPictureThatMayShowTheLabelIsPrivateEvenAlone(String name, int purpose) throws IOException {
    Path file = save(stack(1, name, purpose, PLANE, Coords.ZEROS), oneTile(0));

    TestInputs.assertRefused(file, "slide.vsi", "label", "--keep-private");
    SourceContract.check(TestInputs.image(file, "--keep-private"), GREY);
  }
}
