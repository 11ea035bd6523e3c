package org.ziggurat.format.dicom;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ziggurat.format.kit.Limits;

/** Parts a series' slices into the sets that can each be one image, and adds those images. */
final class StackSeries {
  private final DicomImages images;

  StackSeries(DicomImages images) {
    this.images = images;
  }

  void add(List<DicomInstance> instances) {
    List<StackSlice> slices = new ArrayList<>();
    Map<List<Object>, Integer> versions = new HashMap<>();
    for (DicomInstance instance : instances) {
      int version = versions.merge(InstanceReader.identityOf(instance), 1, Integer::sum) - 1;
      Limits.checkPieces(images.input(), (long) slices.size() + instance.frames());
      instance.forEachFrame(
          (facts, frame) -> slices.add(new StackSlice(instance, frame, facts, version)));
    }
    slices.sort(
        Comparator.comparingDouble(slice -> slice.facts().number(DicomTag.INSTANCE_NUMBER)));
    for (List<StackSlice> alike : Grouping.by(slices, StackSeries::kindOf)) {
      Grouping.fitting(alike, StackSeries::hasSameGrid).forEach(this::addParallel);
    }
  }

  private static List<Object> kindOf(StackSlice slice) {
    FrameFormat format = slice.file().format();
    DicomItem facts = slice.facts();
    return List.of(
        format.shape(),
        format.type(),
        format.colour().decoded(),
        format.colour() == FrameFormat.Colour.PALETTE ? DicomPalette.identityOf(facts) : "",
        facts.number(DicomTag.SERIES_NUMBER),
        facts.text(DicomTag.FRAME_OF_REFERENCE_UID),
        facts.text(DicomTag.STACK_ID),
        slice.isPlaced(),
        slice.joinsOthers() ? slice.version() : slice.file().concatenation());
  }

  private static boolean hasSameGrid(List<StackSlice> group, StackSlice slice) {
    StackSlice first = group.getFirst();
    return !(Math.abs(first.spacing(0) / slice.spacing(0) - 1) > 1e-4)
        && !(Math.abs(first.spacing(1) / slice.spacing(1) - 1) > 1e-4)
        && (!first.isPlaced() || first.axes().orElseThrow().isLike(slice.axes().orElseThrow()));
  }

  private void addParallel(List<StackSlice> slices) {
    if (!images.wants(slices.stream().map(StackSlice::file))) {
      return;
    }
    SliceOrder order = SliceOrder.of(slices);
    List<List<StackSlice>> levels = order.levels(slices);
    StackGrid grid = new StackGrid(slices, order, levels);
    List<List<StackSlice>> parts =
        levels.size() < slices.size() ? parts(slices, levels, grid) : List.of();
    if (parts.size() > 1) {
      parts.forEach(this::addParallel);
      return;
    }
    List<DicomInstance> files =
        Grouping.by(slices, slice -> slice.file().path()).stream()
            .map(each -> each.getFirst().file())
            .toList();
    images.checkConcatenations(files);
    files.forEach(file -> images.builder().addFile(file.path()));
    images.builder().add(new StackImage(images, grid).source());
  }

  /** Slices at one depth are not time points if they differ in kind, or lie side by side. */
  private static List<List<StackSlice>> parts(
      List<StackSlice> slices, List<List<StackSlice>> levels, StackGrid grid) {
    List<List<StackSlice>> parts =
        Grouping.by(
            slices,
            slice ->
                Stream.of(DicomTag.IMAGE_TYPE, DicomTag.FRAME_TYPE, DicomTag.COMPLEX_COMPONENT)
                    .map(slice.facts()::text)
                    .toList());
    if (parts.size() == 1
        && slices.getFirst().isPlaced()
        && !levels.stream()
            .allMatch(level -> level.stream().allMatch(slice -> isInLine(level, slice)))) {
      parts = Grouping.fitting(slices, StackSeries::isInLine);
    }
    return parts.size() > 1 ? parts : grid.acquisitions();
  }

  private static boolean isInLine(List<StackSlice> group, StackSlice slice) {
    Vector3 move = slice.position().minus(group.getFirst().position());
    return slice.axes().orElseThrow().withinPlane(move) < slice.pixelSize();
  }
}
