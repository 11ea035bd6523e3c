package org.ziggurat.format.mrc;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.volume.DenseArray;
import org.ziggurat.format.volume.DenseSource;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.RunEncoding;
import org.ziggurat.format.volume.StoredRun;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.FileNames;

/**
 * MRC files, known by {@code MAP} at byte 208 or else by their ending, and always by sizes that
 * make sense. DeltaVision files are told apart here, since many are named {@code .mrc}.
 */
public final class MrcFormat implements InputFormat {
  /** The endings of stacks of separate images, such as particles and tilts. */
  private static final Set<String> STACK_ENDINGS = Set.of("mrcs", "st", "ali", "preali");

  private static final Set<String> VOLUME_ENDINGS = Set.of("map", "ccp4", "rec");

  /** Space groups above this mark a stack of volumes. */
  private static final int VOLUME_STACK = 400;

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    MrcHeader header = StoredRun.head(input, MrcHeader.LENGTH).flatMap(MrcHeader::of).orElse(null);
    if (header == null) {
      return Optional.empty();
    }
    String ending = FileNames.uncompressedEnding(input.file().fileName());
    boolean isMrc = ending.equals("mrc") || STACK_ENDINGS.contains(ending);
    StoredRun file = StoredRun.of(input);
    if (header.isDeltaVision()) {
      return isMrc || ending.matches("dv|r3d|d3d|otf") || header.hasAxes() || fills(header, file)
          ? Optional.of(DeltaVision.read(header, file))
          : Optional.empty();
    }
    boolean isNamed = isMrc || VOLUME_ENDINGS.contains(ending);
    boolean isSure =
        MrcHeader.hasSignature(header.bytes())
            ? isNamed || header.hasAxes() || fills(header, file)
            : isNamed && (header.hasAxes() || fills(header, file));
    return isSure ? Optional.of(read(header, file, ending)) : Optional.empty();
  }

  /** Whether the header and its voxels are exactly the whole of an uncompressed file. */
  private static boolean fills(MrcHeader header, StoredRun file) {
    if (file.encoding() != RunEncoding.RAW) {
      return false;
    }
    try {
      return header.voxelOffset() + array(header, file, header.size(2)).bytes() == file.measure();
    } catch (ZigguratException _) {
      return false;
    }
  }

  private static DenseArray array(MrcHeader header, StoredRun file, int depth) {
    List<Extent> extents = new ArrayList<>(MrcModes.section(header));
    extents.add(new Extent(Axis.Z, depth));
    extents.add(new Extent(Axis.T, header.size(2) / depth));
    return DenseArray.of(file.file(), MrcModes.sample(header, file.file()), extents);
  }

  private static Dataset read(MrcHeader header, StoredRun file, String ending) {
    int group = header.bytes().getInt(88);
    int cellDepth = header.bytes().getInt(36);
    boolean holdsVolumes = group > VOLUME_STACK && group <= VOLUME_STACK + 230;
    if (holdsVolumes && (cellDepth < 1 || header.size(2) % cellDepth != 0)) {
      throw ZigguratException.damaged(file.file(), "its sections do not make whole volumes");
    }
    DenseArray array = array(header, file, holdsVolumes ? cellDepth : header.size(2));
    MrcSections sections = MrcSections.of(header, file);
    // Many programs give volumes the space group 0 of a stack, so that alone tells nothing.
    boolean isStack =
        !holdsVolumes
            && !VOLUME_ENDINGS.contains(ending)
            && (STACK_ENDINGS.contains(ending)
                || sections.isTiltSeries()
                || sections.isMontage()
                || (group == 0 && cellDepth == 1 && header.size(2) > 1));
    ImageInfo info =
        MrcModes.withChannels(header, array.describe(FileNames.stem(file.file().name())));
    info = sections.applyTo(MrcCell.place(header, info, !isStack));
    DatasetBuilder builder = new DatasetBuilder(file.file(), "MRC").addFile(file.file());
    double step = MrcCell.step(header, 0);
    if (sections.pixelSize() > 0 && (step == 1 || Double.isNaN(step))) {
      info =
          info.withCalibration(
              Calibration.micrometres(Double.NaN, sections.pixelSize(), sections.pixelSize()));
    } else if (step == 1) {
      builder.note(
          "The voxel size is stated as exactly 1 Å, which many programs write when they know none;"
              + " correct it with --voxel-size.");
    }
    if (sections.isMontage()) {
      builder.note(
          "The sections are the tiles of a montage. They lie along z, and are not joined.");
    } else if (isStack && array.shape().z() > 1) {
      builder.note(
          "The sections are separate images, so z has no size; pass --axes tyx to make them time"
              + " points.");
    }
    if (MrcModes.isSignGuessed(header)) {
      builder.note(
          "The header does not say whether its bytes are signed; they are read as signed, as"
              + " MRC2014 has it.");
    }
    info = info.withMetadata(metadata -> metadata.vendor(header.labels()));
    return builder.add(new DenseSource(info, array, file.after(header.voxelOffset()))).build();
  }
}
