package org.ziggurat.operation;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;

/** A box of another source. Its calibration keeps each voxel where it was. */
final class CroppedSource implements ComputedSource {
  private final Source source;
  private final Box box;
  private final ImageInfo info;

  CroppedSource(Source source, Box box) {
    this.source = source;
    this.box = box;
    Calibration calibration = source.info().calibration();
    for (Axis axis : Axis.ALL) {
      Spacing spacing = calibration.get(axis);
      calibration =
          calibration.with(
              axis,
              spacing.withOrigin(spacing.origin() + spacing.step() * (double) box.min().get(axis)));
    }
    ImageInfo whole = source.info();
    info =
        whole
            .withShape(box.shape())
            .withCalibration(calibration)
            .withMetadata(whole.metadata().croppedTo(box, calibration));
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    Layout whole = source.layout();
    Coords toGrid = Coords.ZEROS.minus(whole.origin());
    // Computed blocks may each need any part of the stored image, so then all of it is counted.
    double share =
        ComputedSource.cacheCount(source) > 0
            ? 1
            : (double) box.translate(toGrid).cells(whole.block()).volume()
                / (double) source.info().bounds().translate(toGrid).cells(whole.block()).volume();
    return new Layout(
        whole.block(),
        whole.origin().minus(box.min()),
        Math.round((double) whole.storedBytes() * share),
        whole.readerBytes(),
        whole.isSequential());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    Reader reader = source.newReader(meter);
    return Reader.of(into -> reader.read(into.translate(box.min())), reader::close);
  }

  @Override
  public Source input() {
    return source;
  }

  @Override
  public ComputedSource withInput(Source same) {
    return new CroppedSource(same, box);
  }

  @Override
  public Box inputRegion(Box region) {
    return region.translate(box.min());
  }

  @Override
  public List<Source> reductions() {
    Coords full = source.info().shape();
    List<Source> cropped = new ArrayList<>();
    for (Source reduction : source.reductions()) {
      Coords shape = reduction.info().shape();
      Box part =
          new Box(box.min().times(shape).floorDiv(full), box.max().times(shape).ceilDiv(full));
      cropped.add(new CroppedSource(reduction, part));
    }
    return cropped;
  }
}
