package org.ziggurat.format.n5.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.chunked.Fixtures.image;
import static org.ziggurat.format.chunked.Fixtures.json;
import static org.ziggurat.format.chunked.Fixtures.n5Dataset;
import static org.ziggurat.format.chunked.Fixtures.write;
import static org.ziggurat.testing.TestInputs.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class N5Test {
  private static final Coords BLOCK = Coords.zyx(2, 4, 3);

  private final Block volume = Voxels.random(Coords.zyx(5, 9, 11), VoxelType.FLOAT32, 1);
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void edgeBlocksMayBeCutOrPadded(boolean padded) {
    n5Dataset(root, volume, BLOCK, padded, "");
    SourceContract.check(image(root.resolve("attributes.json")), volume);
  }

  @Test
  void aBlockThatIsTooSmallForItsPlaceIsDamage() throws IOException {
    n5Dataset(root, volume, BLOCK, false, "");
    Files.copy(root.resolve("3/0/0"), root.resolve("1/0/0"), StandardCopyOption.REPLACE_EXISTING);
    assertRefused(root, root.resolve("1/0/0").toString(), "smaller");
    write(root.resolve("1/0/0"), new byte[0]);
    assertRefused(root, root.resolve("1/0/0").toString(), "empty");
  }

  @Test
  void theGroupsOfN5ViewerAreChannelsWithLevels() {
    Block both = Voxels.random(new Coords(1, 2, 5, 9, 11), VoxelType.UINT16, 2);
    Block small = Voxels.random(Coords.zyx(5, 5, 6), VoxelType.UINT16, 3);
    for (int c = 0; c < 2; c++) {
      Block channel =
          Voxels.crop(both, both.box().with(Axis.C, c, c + 1))
              .translate(Coords.ZEROS.with(Axis.C, -c));
      n5Dataset(
          root.resolve("c" + c + "/s0"),
          channel,
          BLOCK,
          false,
          ",'pixelResolution':{'unit':'nm','dimensions':[250,500,2000]}");
      n5Dataset(
          root.resolve("c" + c + "/s1"), small, BLOCK, false, ",'downsamplingFactors':[2,2,1]");
    }
    Source image = image(root);
    SourceContract.check(image, both);
    assertThat(image.info().calibration()).isEqualTo(Calibration.micrometres(2, 0.5, 0.25));
    assertThat(image.reductions()).hasSize(1);
    assertThat(image.reductions().getFirst().info().calibration().y())
        .isEqualTo(new Spacing(1, 0.25, true));
  }

  @Test
  void cosemTransformsRunWithXLast() {
    n5Dataset(
        root,
        volume,
        BLOCK,
        false,
        ",'transform':{'axes':['z','y','x'],'scale':[8,4,2],'translate':[0,0,6],'units':['um','um','um']}");
    assertThat(image(root).info().calibration().x()).isEqualTo(new Spacing(2, 6, true));
    assertThat(image(root).info().calibration().z().step()).isEqualTo(8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'resolution':[250,-500,2000],'offset':[1000,3000,0],'units':['nm','nm','nm']",
        "'resolution':[0.25,-0.5,2],'offset':[1,3,0],'units':'micron'",
        "'pixelResolution':{'dimensions':[0.25,-0.5,2],'unit':'um'},'offset':[1,3,0]",
        "'element_size_um':[2,-0.5,0.25],'offset':[1,3,0]",
        "'transform':{'scale':[2,-0.5,0.25],'translate':[0,3,1],'units':['um','um','um']}",
        "'pixelWidth':0.25,'pixelHeight':-0.5,'pixelDepth':2,'xOrigin':-4,'yOrigin':6,'unit':'um'",
        "'pixelResolution':{'dimensions':[250,500,2000],'unit':'nm'},"
            + "'affineTransform':[[1,0,0,1000],[0,-1,0,3000],[0,0,1,0]]"
      })
  void everyConventionCanMirrorAndShift(String attributes) {
    n5Dataset(root, volume, BLOCK, false, "," + attributes);

    ImageInfo info = image(root).info();

    assertThat(info.calibration().y()).isEqualTo(new Spacing(0.5, -3, true));
    assertThat(info.toSpace())
        .isEqualTo(Affine.scaling(2, -0.5, 0.25).then(Affine.translation(0, 3, 1)));
  }

  @Test
  void imageJSaysWhenTheThirdDimensionIsChannels() {
    n5Dataset(
        root,
        volume,
        BLOCK,
        false,
        ",'numChannels':5,'numSlices':1,'numFrames':1,'pixelWidth':0.5,'unit':'micron'");
    assertThat(image(root).info().shape()).isEqualTo(new Coords(1, 5, 1, 9, 11));
    assertThat(image(root).info().calibration().x()).isEqualTo(Spacing.of(0.5));
  }

  @Test
  void anUnknownCodecIsNamed() {
    json(
        root.resolve("attributes.json"),
        "{'dimensions':[4,4],'blockSize':[2,2],'dataType':'uint8','compression':{'type':'jpeg'}}");
    assertRefused(root, "the codec jpeg");
  }
}
