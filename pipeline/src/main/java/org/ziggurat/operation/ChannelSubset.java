package org.ziggurat.operation;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelFiles;

/** Some of another source's channels, in any order. */
final class ChannelSubset implements ComputedSource {
  private final Source source;
  private final List<Integer> chosen;
  private final ImageInfo info;

  ChannelSubset(Source source, List<Integer> chosen) {
    this.source = source;
    this.chosen = chosen;
    ImageInfo whole = source.info();
    ImageInfo part =
        whole
            .withShape(whole.shape().with(Axis.C, chosen.size()))
            .withChannels(chosen.stream().map(whole.channels()::get).toList())
            .withMetadata(whole.metadata().withChannels(chosen));
    boolean keepsColours = chosen.size() >= 3 && chosen.subList(0, 3).equals(List.of(0, 1, 2));
    info =
        whole.kind() == ImageInfo.Kind.RGB
            ? part.withKind(keepsColours ? ImageInfo.Kind.RGB : ImageInfo.Kind.INTENSITY)
            : part;
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  /** Where channels share a block, one block holds all the chosen ones. */
  @Override
  public Layout layout() {
    Layout whole = source.layout();
    long perBlock = whole.block().c();
    long blocks =
        perBlock == 1
            ? chosen.size()
            : Collections.max(chosen) / perBlock - Collections.min(chosen) / perBlock + 1;
    return new Layout(
        whole.block().with(Axis.C, perBlock == 1 ? 1 : chosen.size()),
        whole.origin().with(Axis.C, 0),
        whole.storedBytes() / Math.ceilDiv(source.info().shape().c(), perBlock) * blocks,
        isStoredApart() ? whole.readerBytes() : PieceReader.memoryBytes(source),
        whole.isSequential());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    PieceReader reader = new PieceReader(source, meter);
    boolean apart = isStoredApart();
    return Reader.of(
        into -> {
          if (apart) {
            forEachStack(into, reader::read);
          } else {
            Box span = inputRegion(into.box());
            reader.read(span, piece -> forEachStack(into, stack -> stack.copyFrom(piece)));
          }
        },
        reader::close);
  }

  /** Whether no stored block holds more than one channel or time point. */
  private boolean isStoredApart() {
    Coords block = source.layout().block();
    return block.c() == 1 && block.t() == 1;
  }

  /** Gives the action each time point and channel of a block, in the source's numbering. */
  private void forEachStack(Block block, Consumer<Block> action) {
    Coords size = block.box().shape();
    for (Coords start :
        Box.at(block.box().min(), new Coords(size.t(), size.c(), 1, 1, 1)).positions()) {
      Box stack =
          Box.at(
              start.with(Axis.C, chosen.get((int) start.c())),
              Coords.zyx(size.z(), size.y(), size.x()));
      action.accept(new Block(stack, block.type(), block.voxels().asSlice(block.offsetOf(start))));
    }
  }

  @Override
  public Source input() {
    return source;
  }

  @Override
  public ComputedSource withInput(Source same) {
    return new ChannelSubset(same, chosen);
  }

  @Override
  public Box inputRegion(Box region) {
    List<Integer> wanted = chosen.subList((int) region.min().c(), (int) region.max().c());
    return region.with(Axis.C, Collections.min(wanted), Collections.max(wanted) + 1L);
  }

  /** Leaves out the files of the channels between the chosen ones. */
  @Override
  public List<VoxelFiles> files(Box region) {
    return chosen.subList((int) region.min().c(), (int) region.max().c()).stream()
        .flatMap(c -> source.files(region.with(Axis.C, c, c + 1L)).stream())
        .toList();
  }

  @Override
  public List<Source> reductions() {
    return source.reductions().stream()
        .<Source>map(each -> new ChannelSubset(each, chosen))
        .toList();
  }
}
