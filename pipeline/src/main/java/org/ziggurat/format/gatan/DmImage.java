package org.ziggurat.format.gatan;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.volume.ChannelSets;
import org.ziggurat.format.volume.DenseArray;
import org.ziggurat.format.volume.DenseSource;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.RunEncoding;
import org.ziggurat.format.volume.StoredRun;
import org.ziggurat.format.volume.StoredSample;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;

/** One entry of the file's list of images. */
final class DmImage {
  private static final int COMPLEX_8 = 3;
  private static final int COMPLEX_16 = 13;

  /** A 32-bit number for each pixel, with blue in its lowest byte and no use for its highest. */
  private static final int COLOUR = 23;

  private final StoragePath file;
  private final DmTag image;

  DmImage(StoragePath file, DmTag image) {
    this.file = file;
    this.image = image;
  }

  /** The image, with the vendor's metadata and the display settings that the caller has found. */
  Source source(String name, DmTag display, Map<String, String> vendor, Consumer<String> notes) {
    DmTag.Values data = image.get("ImageData", "Data").values();
    if (data == null || !data.isArray()) {
      throw ZigguratException.damaged(file, "an image has no pixels");
    }
    int dataType = (int) image.get("ImageData", "DataType").number();
    boolean isComplex = dataType == COMPLEX_8 || dataType == COMPLEX_16;
    DmAxes axes = new DmAxes(image);
    List<Extent> extents = new ArrayList<>(axes.extents());
    extents.addFirst(new Extent(Axis.C, isComplex ? 2 : dataType == COLOUR ? 4 : 1));
    DenseArray array = DenseArray.of(file, StoredSample.of(type(dataType), data.order()), extents);
    if (array.bytes() != data.bytes()) {
      throw ZigguratException.damaged(file, "an image's pixels do not fill its dimensions");
    }
    if (dataType == COLOUR && array.shape().c() == 4) {
      array =
          array.withChannels(
              data.order() == ByteOrder.LITTLE_ENDIAN ? List.of(2, 1, 0) : List.of(1, 2, 3));
    }
    ImageInfo info = withAcquisition(axes.applyTo(array.describe(name), notes));
    if (dataType == COLOUR) {
      info = ChannelSets.colour(info);
    } else {
      info = withValues(isComplex ? ChannelSets.complex(info) : info, display);
    }
    return new DenseSource(
        info.withMetadata(metadata -> metadata.vendor(vendor)),
        array,
        new StoredRun(file, data.position(), RunEncoding.RAW, 0, false));
  }

  private VoxelType type(int dataType) {
    return switch (dataType) {
      case 1 -> VoxelType.INT16;
      case 2, COMPLEX_8 -> VoxelType.FLOAT32;
      case 6, 14, COLOUR -> VoxelType.UINT8;
      case 7 -> VoxelType.INT32;
      case 9 -> VoxelType.INT8;
      case 10 -> VoxelType.UINT16;
      case 11 -> VoxelType.UINT32;
      case 12, COMPLEX_16 -> VoxelType.FLOAT64;
      case 35, 39 -> VoxelType.INT64;
      case 36, 40 -> VoxelType.UINT64;
      case 5, 27, 28 ->
          throw new UnreadVariantException(file, "a packed Fourier transform of Gatan's");
      default ->
          throw new UnreadVariantException(file, "a Gatan image of the data type " + dataType);
    };
  }

  private ImageInfo withAcquisition(ImageInfo info) {
    DmTag tags = image.get("ImageTags");
    DmTag microscope = tags.get("Microscope Info");
    Optics optics =
        Optics.NONE
            .with(Optics.Term.MICROSCOPE_MODEL, microscope.get("Name").text())
            .with(Optics.Quantity.MAGNIFICATION, microscope.get("Indicated Magnification").number())
            .with(
                Optics.Quantity.CALIBRATED_MAGNIFICATION,
                microscope.get("Actual Magnification").number());
    Optics camera =
        Optics.NONE
            .with(Optics.Term.DETECTOR_MODEL, tags.get("DataBar", "Device Name").text())
            .with(Optics.Term.DETECTOR_MODEL, tags.get("Acquisition", "Device", "Name").text())
            .with(Optics.Quantity.EXPOSURE, tags.get("DataBar", "Exposure Time (s)").number())
            .with(
                Optics.Quantity.EXPOSURE,
                tags.get("Acquisition", "Parameters", "High Level", "Exposure (s)").number());
    PlaneTable.Builder stage = new PlaneTable.Builder().add(0, 0, 0);
    for (Axis axis : Axis.SPATIAL) {
      stage.set(
          PlaneTable.Column.position(axis),
          microscope.get("Stage Position", "Stage " + axis.name()).number());
    }
    return info.withChannels((_, channel) -> channel.withOptics(camera))
        .withMetadata(metadata -> metadata.optics(optics).planes(stage.build()));
  }

  /** Limits that the program surveys by itself were not chosen by anyone. */
  private ImageInfo withValues(ImageInfo info, DmTag display) {
    ChannelDisplay usual =
        ChannelDisplay.USUAL.withInverted(display.get("IsInverted").number() == 1);
    ChannelDisplay shown =
        display.get("DoAutoSurvey").number() == 0
            ? usual.withRange(display.get("LowLimit").number(), display.get("HighLimit").number())
            : usual;
    ImageInfo result = info.withChannels((_, channel) -> channel.withDisplay(shown));
    DmTag brightness = image.get("ImageData", "Calibrations", "Brightness");
    double slope = brightness.get("Scale").number();
    double intercept = 0 - brightness.get("Origin").number() * slope;
    if (!Double.isFinite(intercept) || slope == 0 || (slope == 1 && intercept == 0)) {
      return result;
    }
    Rescale rescale = new Rescale(slope, intercept, brightness.get("Units").text());
    return result.withMetadata(metadata -> metadata.rescale(rescale));
  }
}
