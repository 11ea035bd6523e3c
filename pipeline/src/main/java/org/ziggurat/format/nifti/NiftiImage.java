package org.ziggurat.format.nifti;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.volume.ChannelSets;
import org.ziggurat.format.volume.DenseArray;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.StoredSample;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** What a header says of its voxels. */
record NiftiImage(DenseArray array, ImageInfo info) {
  private static final int COMPLEX_64 = 32;
  private static final int COMPLEX_128 = 1792;
  private static final int RGB = 128;
  private static final int RGBA = 2304;

  /** The intents whose values number regions, freely or as NeuroNames does. */
  private static final Set<Integer> LABEL_INTENTS = Set.of(1002, 1003);

  /** The fifth dimension holds a vector's parts. It and any after it become channels. */
  private static final List<Axis> AXES =
      List.of(Axis.X, Axis.Y, Axis.Z, Axis.T, Axis.C, Axis.C, Axis.C);

  static NiftiImage of(NiftiHeader header, StoragePath file) {
    if (header.dim(0) < 1 || header.dim(0) > AXES.size()) {
      throw ZigguratException.damaged(file, "it states " + header.dim(0) + " dimensions");
    }
    if (header.intent() / 100 == 30) {
      throw new ZigguratException(
          file
              + " is CIFTI, which holds a matrix of brain locations and no image; export a volume"
              + " from it.");
    }
    int datatype = header.datatype();
    boolean isComplex = datatype == COMPLEX_64 || datatype == COMPLEX_128;
    List<Extent> extents = new ArrayList<>();
    extents.add(new Extent(Axis.C, isComplex ? 2 : datatype == RGB ? 3 : datatype == RGBA ? 4 : 1));
    for (int dim = 1; dim <= header.dim(0); dim++) {
      // Analyze's writers often state four dimensions, and put 0 for the last.
      extents.add(
          new Extent(AXES.get(dim - 1), dim > 3 && header.dim(dim) == 0 ? 1 : header.dim(dim)));
    }
    StoredSample sample = StoredSample.of(type(datatype, file), header.bytes().order());
    DenseArray array = DenseArray.of(file, sample, extents);
    ImageInfo info = NiftiSpace.apply(header, array.describe(FileNames.stem(file.name())));
    if (datatype == RGB || datatype == RGBA) {
      return new NiftiImage(array, ChannelSets.colour(info));
    }
    if (LABEL_INTENTS.contains(header.intent()) && !sample.type().isFloat()) {
      info = info.withKind(ImageInfo.Kind.LABELS);
    }
    return new NiftiImage(array, withValues(header, isComplex ? ChannelSets.complex(info) : info));
  }

  private static VoxelType type(int datatype, StoragePath file) {
    return switch (datatype) {
      case 2, RGB, RGBA -> VoxelType.UINT8;
      case 4 -> VoxelType.INT16;
      case 8 -> VoxelType.INT32;
      case 16, COMPLEX_64 -> VoxelType.FLOAT32;
      case 64, COMPLEX_128 -> VoxelType.FLOAT64;
      case 256 -> VoxelType.INT8;
      case 512 -> VoxelType.UINT16;
      case 768 -> VoxelType.UINT32;
      case 1024 -> VoxelType.INT64;
      case 1280 -> VoxelType.UINT64;
      case 1 -> throw new UnreadVariantException(file, "NIfTI with voxels of one bit");
      case 1536, 2048 -> throw new UnreadVariantException(file, "NIfTI with 128-bit floats");
      default -> throw new UnreadVariantException(file, "NIfTI of the data type " + datatype);
    };
  }

  /** A slope of 0 stands for none. The display range is stated for the rescaled values. */
  private static ImageInfo withValues(NiftiHeader header, ImageInfo info) {
    boolean isStated = header.slope() != 0 && Double.isFinite(header.slope());
    double slope = isStated ? header.slope() : 1;
    double intercept = isStated && Double.isFinite(header.intercept()) ? header.intercept() : 0;
    ChannelDisplay display =
        ChannelDisplay.USUAL.withRange(
            (header.displayMin() - intercept) / slope, (header.displayMax() - intercept) / slope);
    ImageInfo shown = info.withChannels((_, channel) -> channel.withDisplay(display));
    return slope == 1 && intercept == 0
        ? shown
        : shown.withMetadata(metadata -> metadata.rescale(new Rescale(slope, intercept, "")));
  }
}
