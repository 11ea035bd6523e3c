package org.ziggurat.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SmallTasks;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class OperationsTest {
  private static final Block IMAGE = Voxels.random(new Coords(2, 3, 4, 9, 11), VoxelType.INT16, 1);

  private static Source edit(Block image, Coords block, String... arguments) {
    ImageInfo info =
        ImageInfo.of("test", image.box().shape(), image.type())
            .withCalibration(Calibration.micrometres(2, 0.5, 0.5));
    return Operations.apply(
            SmallTasks.datasetOf(new MemorySource(info, image, block)),
            Settings.parse(List.of(arguments)))
        .series()
        .getFirst()
        .image();
  }

  /** An image whose voxel at each position is {@code from}'s at another. */
  private static Block gather(Block from, Coords shape, UnaryOperator<Coords> where) {
    Block image = Voxels.zeros(Box.of(shape), from.type());
    for (Coords position : image.box().positions()) {
      from.type()
          .setBits(
              image.voxels(), shape.indexOf(position), (long) from.valueAt(where.apply(position)));
    }
    return image;
  }

  @Test
  void aCropKeepsItsVoxelsWhereTheyWere() {
    Source cropped = edit(IMAGE, Coords.zyx(2, 4, 4), "--crop=z=1:3,x=5:");
    SourceContract.check(
        cropped,
        gather(IMAGE, new Coords(2, 3, 2, 9, 6), at -> at.plus(new Coords(0, 0, 1, 0, 5))));
    assertThat(cropped.info().calibration().x().origin()).isEqualTo(2.5);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void channelsAreChosenInTheOrderGivenHoweverTheyAreStored(int perBlock) {
    Source chosen =
        edit(IMAGE, new Coords(1, perBlock, 1, 4, 11), "--channels=2,0", "--channel-names=,a\\,b");
    SourceContract.check(
        chosen,
        gather(IMAGE, new Coords(2, 2, 4, 9, 11), at -> at.with(Axis.C, at.c() == 0 ? 2 : 0)));
    assertThat(chosen.info().channels())
        .extracting(Channel::name)
        .containsExactly("Channel 2", "a,b");
  }

  @Test
  void coloursAndRangesGoToTheChosenChannelsAndOutliveASum() {
    List<Channel> channels =
        edit(
                IMAGE,
                Coords.ONES,
                "--channels=2,0",
                "--channel-colours=,102030",
                "--display-ranges=-5:0.5",
                "--project=sum")
            .info()
            .channels();
    assertThat(channels)
        .extracting(Channel::rgb)
        .containsExactly(Channel.unnamed(2, 3).rgb(), 0x102030);
    assertThat(channels)
        .extracting(channel -> channel.display().range())
        .containsExactly(Optional.of(new ChannelDisplay.Window(-5, 0.5)), Optional.empty());
  }

  @Test
  void pagesBecomeTimeAndLoseTheirSpacing() {
    Block pages = Voxels.random(Coords.zyx(5, 6, 7), VoxelType.INT16, 1);
    Source series = edit(pages, Coords.zyx(1, 2, 7), "--axes=tyx");
    SourceContract.check(
        series,
        gather(pages, new Coords(5, 1, 1, 6, 7), at -> new Coords(0, 0, at.t(), at.y(), at.x())));
    assertThat(series.info().calibration())
        .isEqualTo(Calibration.micrometres(Double.NaN, 0.5, 0.5));
  }

  @Test
  void aTrailingAxisBecomesColour() {
    Block array = Voxels.random(Coords.zyx(8, 10, 3), VoxelType.INT16, 1);
    SourceContract.check(
        edit(array, Coords.zyx(3, 4, 3), "--axes=yxc"),
        gather(array, new Coords(1, 3, 1, 8, 10), at -> new Coords(0, 0, at.y(), at.x(), at.c())));
  }

  @Test
  void aMaskSavedAsPagesBecomesTheLabelsOfATimeSeries() {
    Block pages = Voxels.random(Coords.zyx(5, 6, 7), VoxelType.INT16, 2);
    Coords shape = new Coords(5, 1, 1, 6, 7);
    Operation addMask =
        new AddMasks(
            List.of(new Mask("cells", Path.of("mask.tif"))),
            _ -> SmallTasks.datasetOf(new MemorySource(pages, Coords.zyx(2, 4, 4))));

    Dataset result = addMask.apply(Outputs.dataset(Outputs.random("a", shape, VoxelType.UINT8, 1)));

    SourceContract.check(
        result.series().getFirst().labels().getFirst(),
        gather(pages, shape, at -> new Coords(0, 0, at.t(), at.y(), at.x())));
  }

  @Test
  void anEmptyPartOfAVoxelSizeKeepsTheSources() {
    assertThat(edit(IMAGE, Coords.ONES, "--voxel-size=3,,0.25").info().calibration())
        .isEqualTo(Calibration.micrometres(3, 0.5, 0.25));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--series=1",
        "--channels=3",
        "--crop=x=0:12",
        "--crop=t=2:",
        "--axes=zyx",
        "--channel-names=a,b,c,d",
        "--channel-colours=,,,ff0000",
        "--display-ranges=,,,0:1"
      })
  void aChoiceThatDoesNotFitIsWrongUsage(String argument) {
    assertThatThrownBy(() -> edit(IMAGE, Coords.ONES, argument))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining(argument.split("=")[0]);
  }
}
