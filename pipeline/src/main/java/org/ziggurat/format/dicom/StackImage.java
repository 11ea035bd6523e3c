package org.ziggurat.format.dicom;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.ziggurat.format.dicom.StackGrid.Placed;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;

/** Makes the image of one grid of slices, and tells the user what had to be assumed. */
final class StackImage {
  private final DicomImages images;
  private final StackGrid grid;
  private final StackSlice first;
  private final DepthSpacing spacing;
  private final List<Placed> slices;
  private final Optional<StackPlacement> placement;

  StackImage(DicomImages images, StackGrid grid) {
    this.images = images;
    this.grid = grid;
    spacing = grid.spacing();
    slices = grid.place(spacing, images.input());
    first = slices.getFirst().slice();
    placement =
        grid.order() == SliceOrder.POSITION
            ? Optional.of(new StackPlacement(grid.column(), spacing))
            : Optional.empty();
  }

  Source source() {
    List<String> names = grid.channelNames();
    Coords planes = new Coords(grid.timePoints(), names.size(), spacing.size(), 1, 1);
    ImageInfo info = images.describe(first.file(), planes.times(first.file().format().shape()), "");
    if (!grid.isSegmentation()) {
      images.builder().missingPlanes(planes.volume() - slices.size());
    }
    if (first.file().format().samples() == 1) {
      info =
          StatedChannel.applyAll(info, c -> new StatedChannel(names.get(c), OptionalInt.empty()));
    }
    info = ValueScale.applyTo(calibrated(info), slices, images.builder());
    noteAssumptions(info);
    return new PieceSource(
        info,
        slices.stream()
            .map(each -> each.slice().file().piece(each.slice().frame(), each.plane()))
            .toList());
  }

  private ImageInfo calibrated(ImageInfo plain) {
    PlaneTable planes = planes(plain.shape().c() / grid.channelNames().size());
    Calibration calibration =
        Calibration.micrometres(
                DicomImages.micrometres(depthStep()),
                DicomImages.micrometres(first.spacing(0)),
                DicomImages.micrometres(first.spacing(1)))
            .with(Axis.T, Spacing.of(planes.evenTimeStep(grid.timePoints())));
    ImageInfo info =
        plain
            .withCalibration(calibration)
            .withMetadata(metadata -> metadata.planes(planes).modulos(bValues()));
    return placement.map(each -> each.applyTo(info)).orElse(info);
  }

  /** A slice's thickness is never taken for it, since slices may overlap or have gaps. */
  private double depthStep() {
    if (grid.order().isMeasured()) {
      return placement.map(StackPlacement::step).orElse(spacing.step());
    }
    return spacing.step() * Math.abs(first.facts().number(DicomTag.SPACING_BETWEEN_SLICES));
  }

  /** Positions are listed only where the calibration cannot give them. */
  private PlaneTable planes(long samples) {
    Optional<double[]> times = SliceTimes.elapsed(slices);
    boolean listsPositions = grid.order().isMeasured() && Double.isNaN(depthStep());
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (int i = 0; i < Math.min(slices.size(), Limits.DESCRIBED_PLANES); i++) {
      Coords plane = slices.get(i).plane();
      StackSlice slice = slices.get(i).slice();
      for (int sample = 0; sample < samples; sample++) {
        planes.add(plane.t(), plane.c() + sample, plane.z());
        if (times.isPresent()) {
          planes.set(PlaneTable.Column.TIME, times.get()[i]);
        }
        if (listsPositions && placement.isPresent()) {
          Axis.SPATIAL.forEach(
              axis ->
                  planes.set(
                      PlaneTable.Column.position(axis), placement.get().position(slice, axis)));
        } else if (listsPositions) {
          planes.set(
              PlaneTable.Column.POSITION_Z,
              DicomImages.micrometres(grid.order().depth(slice, first)));
        }
      }
    }
    return planes.build();
  }

  /** The volumes of a diffusion scan lie along t, and are labelled with their weighting. */
  private List<Modulo> bValues() {
    Map<Long, Double> byTime = new TreeMap<>();
    slices.forEach(
        each ->
            byTime.putIfAbsent(each.plane().t(), each.slice().facts().number(DicomTag.B_VALUE)));
    if (Set.copyOf(byTime.values()).size() == 1 || byTime.containsValue(Double.NaN)) {
      return List.of();
    }
    List<String> labels = byTime.values().stream().map(DicomValues::spell).toList();
    return List.of(new Modulo(Axis.T, "other", "b-value", "s/mm²", labels));
  }

  private void noteAssumptions(ImageInfo info) {
    Consumer<String> note = predicate -> images.builder().note(info.name() + " " + predicate);
    SliceOrder order = grid.order();
    if (spacing.size() > 1 && order.isMeasured() && Double.isNaN(depthStep())) {
      note.accept(
          "has slices that are not evenly spaced on a line, so z has no size; each slice's position"
              + " is recorded.");
    }
    if (order == SliceOrder.FRAME) {
      note.accept(
          "does not say where its frames lie; they are taken as z, which --axes can change.");
    } else if (order == SliceOrder.INSTANCE_NUMBER && spacing.size() > 1) {
      note.accept("does not say where its slices lie; they are ordered by their instance numbers.");
    }
    if (grid.timePoints() > 1 && !info.calibration().t().physical()) {
      note.accept(
          "has " + grid.timePoints() + " frames of each place, which are taken as time points.");
    }
    if (first.isMosaic()) {
      note.accept("is a Siemens mosaic, whose slices stay side by side in one plane.");
    }
    if (!first.facts().has(DicomTag.PIXEL_SPACING) && info.calibration().x().physical()) {
      note.accept("has its pixel size at the detector, which is larger than in the patient.");
    }
  }
}
