package org.ziggurat.settings;

import static org.ziggurat.settings.Option.Group.OUTPUT;
import static org.ziggurat.settings.Option.Group.RUN;
import static org.ziggurat.settings.Option.Group.SOURCE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** Every option, in the order in which help lists them. */
public final class Options {
  private static final List<Option<?>> DECLARED = new ArrayList<>();

  // The output.

  public static final Option<Preset> PRESET =
      declare(
          "preset",
          OUTPUT,
          Syntax.choice("PROGRAM", Preset.values()),
          "The program that must open the result. It sets the options that you leave out, and"
              + " refuses what that program cannot open.");

  public static final Option<OutputFormat> FORMAT =
      declare(
          "format",
          OUTPUT,
          Syntax.choice("FORMAT", OutputFormat.values()),
          "The format to write. By default the output's ending decides, and else it is"
              + " ome-zarr-0.5.");

  public static final Option<Coords> CHUNKS =
      declare(
          "chunks",
          OUTPUT,
          Syntax.zyx("32,256,256"),
          "The shape of a chunk, in voxels. The default suits the image.");

  public static final Option<Shards> SHARDS =
      declare(
          "shards",
          OUTPUT,
          Syntax.of("Z,Y,X", "three sizes, such as 256,1024,1024, or none", Shards::parse),
          "The shape of a file of chunks, in voxels, or none. For ome-zarr-0.5 and ozx.");

  public static final Option<Compression> COMPRESSION =
      declare(
          "compression",
          OUTPUT,
          Compression.syntax(),
          "The codec, with a level after a colon if you like. The default is blosc-zstd:1 for Zarr,"
              + " none for slices, and else gzip:1.");

  public static final Option<Integer> LEVELS =
      declare(
          "levels",
          OUTPUT,
          Syntax.count(64),
          "How many levels to write, full resolution included. By default the pyramid ends when a"
              + " plane fits one chunk.");

  public static final Option<Downsample> DOWNSAMPLE =
      declare(
          "downsample",
          OUTPUT,
          Syntax.choice("METHOD", Downsample.values()),
          "How voxels are merged. The default is mean, and mode for labels and palette images.");

  public static final Option<DownsampleAxes> DOWNSAMPLE_AXES =
      declare(
          "downsample-axes",
          OUTPUT,
          Syntax.choice("AXES", DownsampleAxes.values()),
          "Which axes are halved. The default, auto, halves z too once voxels are nearly cubes.");

  public static final Option<String> ELEMENT =
      declare(
          "element",
          OUTPUT,
          Syntax.of(
              "NAME",
              "letters, digits, dots, dashes and underscores",
              text ->
                  Syntax.require(
                      text.matches("[\\p{L}\\p{N}]([\\p{L}\\p{N}._-]{0,58}[\\p{L}\\p{N}])?"),
                      text)),
          "The image's name in a SpatialData store. The default is its own.");

  public static final Option<Boolean> MEASURE =
      declare(
          "measure",
          OUTPUT,
          Syntax.flag(),
          "Also measure each object of each mask, in the same pass, and store the tables in the"
              + " OME-Zarr or SpatialData output.");
  public static final Option<Engine> ENGINE =
      declare(
          "engine",
          OUTPUT,
          Syntax.choice("ENGINE", Engine.values()),
          "What encodes the chunks. The n5-zarr plug-in, which is Fiji's own library, writes N5 and"
              + " ome-zarr-0.4.");

  // The source.

  public static final Option<Indices> SERIES =
      declare(
          "series",
          SOURCE,
          Indices.syntax(),
          "Which of the input's images to use, counting from 0. The default is all.");

  public static final Option<Wells> WELLS =
      declare(
          "wells",
          SOURCE,
          Wells.syntax(),
          "Which of a plate's wells to use, such as A1:B6,D3, or whole rows and columns, such as"
              + " B:D,7. The default is all.");
  public static final Option<List<Axis>> AXES =
      declare(
          "axes",
          SOURCE,
          Syntax.axes(),
          "What the source's axes really are, slowest first: tyx for a time series read as a stack,"
              + " yxc for colour stored last.");

  public static final Option<VoxelSize> VOXEL_SIZE =
      declare(
          "voxel-size",
          SOURCE,
          VoxelSize.syntax(),
          "The size of a voxel in micrometres. A part left empty keeps the source's.");

  public static final Option<Indices> CHANNELS =
      declare(
          "channels",
          SOURCE,
          Indices.syntax(),
          "Which channels to use and in what order, counting from 0. The default is all.");

  public static final Option<List<String>> CHANNEL_NAMES =
      declare(
          "channel-names",
          SOURCE,
          Syntax.names(),
          "Names for the channels that are used. An empty one keeps the source's; write a comma in"
              + " a name as \\,.");

  public static final Option<List<Optional<Integer>>> CHANNEL_COLOURS =
      declare(
          "channel-colours",
          SOURCE,
          DisplaySyntax.colours(),
          "Colours for the channels that are used, such as 00ff00,ff00ff. An empty one keeps the"
              + " source's.");

  public static final Option<List<Optional<ChannelDisplay.Window>>> DISPLAY_RANGES =
      declare(
          "display-ranges",
          SOURCE,
          DisplaySyntax.ranges(),
          "The values that viewers show as black and at full brightness, for the channels that are"
              + " used. An empty one keeps the source's, or is found from the voxels.");

  public static final Option<Crop> CROP =
      declare(
          "crop",
          SOURCE,
          Crop.syntax(),
          "The region to use, in voxels, as FROM:TO for any of t, z, y and x. TO is not included.");

  public static final Option<String> PATTERN =
      declare(
          "pattern",
          SOURCE,
          Syntax.text("PATTERN"),
          "How the names in a folder of slices give z, channel, time and series, such as"
              + " 'brain_z{z}_ch{c}', with {t}, {s}, {well}, {field} and * too. The default is"
              + " worked out from them.");

  public static final Option<Mosaic> MOSAIC =
      declare(
          "mosaic",
          SOURCE,
          Syntax.choice("MODE", Mosaic.values()),
          "Keep each tile as an image, place the tiles where the stage says, or stitch them by"
              + " their overlaps. The default is place where the file declares a mosaic, and else"
              + " tiles.");
  public static final Option<GridSize> GRID =
      declare(
          "grid",
          SOURCE,
          GridSize.syntax(),
          "Take a folder's files, or an input's images, in their order as the tiles of a grid, such"
              + " as 5x4.");
  public static final Option<TileOverlap> OVERLAP =
      declare(
          "overlap",
          SOURCE,
          TileOverlap.syntax(),
          "How much a grid's tiles overlap, in percent, or as Y,X. The default is 0.");
  public static final Option<GridOrder> GRID_ORDER =
      declare(
          "grid-order",
          SOURCE,
          Syntax.choice("ORDER", GridOrder.values()),
          "The order of a grid's tiles, from the top left. The default is rows.");
  public static final Option<StageAxes> STAGE_AXES =
      declare(
          "stage-axes",
          SOURCE,
          Syntax.choice("AXES", StageAxes.values()),
          "How the stage's axes lie to the camera's. Stitching finds that out by itself.");
  public static final Option<Integer> STITCH_CHANNEL =
      declare(
          "stitch-channel",
          SOURCE,
          Syntax.of(
              "N",
              "a channel's number, counting from 0",
              text -> Integer.parseInt(Syntax.require(text.strip().matches("\\d+"), text.strip()))),
          "The source's channel whose overlaps are matched. The default is 0, or green in a colour"
              + " image.");
  public static final Option<Blend> BLEND =
      declare(
          "blend",
          SOURCE,
          Syntax.choice("METHOD", Blend.values()),
          "Where tiles overlap, keep the last one's voxels or feather them. The default is to"
              + " feather only when stitching.");
  public static final Option<FlatField> FLAT_FIELD =
      declare(
          "flat-field",
          SOURCE,
          FlatField.syntax(),
          "Divide each tile by this picture of the uneven light, or with auto by an estimate from"
              + " the tiles.");
  public static final Option<Path> DARK_FRAME =
      declare(
          "dark-frame",
          SOURCE,
          FlatField.darkFrameSyntax(),
          "Subtract this picture, taken without light, from each tile first.");

  public static final Option<Boolean> FILL_GAPS =
      declare(
          "fill-gaps",
          SOURCE,
          Syntax.flag(),
          "Read missing slices and planes as zeros, and leave out missing label images, instead of"
              + " stopping.");

  public static final Option<Boolean> KEEP_PRIVATE =
      declare(
          "keep-private",
          SOURCE,
          Syntax.flag(),
          "Also keep the vendor's full metadata, and a slide's label and macro pictures. They can"
              + " identify a patient.");

  public static final Option<List<Long>> RAW_SHAPE =
      declare(
          "raw-shape",
          SOURCE,
          RawSyntax.shape(),
          "Read the file as bare voxels of this shape, slowest axis first: Y,X or Z,Y,X, up to"
              + " T,C,Z,Y,X. For another order, add --axes.");
  public static final Option<VoxelType> RAW_TYPE =
      declare(
          "raw-type",
          SOURCE,
          Syntax.choice("TYPE", VoxelType.values()),
          "The type of a raw file's voxels.");
  public static final Option<Boolean> RAW_BIG_ENDIAN =
      declare(
          "raw-big-endian",
          SOURCE,
          Syntax.flag(),
          "A raw file's voxels have their highest byte first, as ImageJ saves them.");
  public static final Option<Long> RAW_OFFSET =
      declare(
          "raw-offset",
          SOURCE,
          RawSyntax.offset(),
          "How many bytes come before a raw file's voxels. Without it, they must fill the file.");
  public static final Option<Mask> LABELS =
      declare(
          "labels",
          SOURCE,
          Mask.syntax().repeatable(),
          "A mask of the image's size, to keep with it as labels in OME-Zarr or SpatialData. May be"
              + " repeated.");

  public static final Option<Boolean> BIO_FORMATS =
      declare(
          "bio-formats",
          SOURCE,
          Syntax.flag(),
          "Read with the Bio-Formats plug-in, even a file that a built-in reader would take.");

  public static final Option<Map.Entry<String, String>> READER_OPTION =
      declare(
          "reader-option",
          SOURCE,
          Syntax.of(
                  "KEY=VALUE",
                  "a key and a value, such as zeissczi.autostitch=false",
                  text -> {
                    String[] pair =
                        Syntax.require(text.matches("\\w+\\.[\\w.]+=.+"), text).split("=", 2);
                    return Map.entry(pair[0], pair[1]);
                  })
              .repeatable(),
          "An option for files that Bio-Formats reads, such as zeissczi.autostitch=false. May be"
              + " repeated.");

  // Transforms, which follow the other source options and are applied in this order.

  public static final Option<Double> DESKEW =
      declare(
          "deskew",
          SOURCE,
          TransformSyntax.angle(),
          "Undo a light-sheet scan's skew. The angle, in degrees, lies between the sheet "
              + "and the stage's travel; a negative one shears the other way.");

  public static final Option<Double> DESKEW_STEP =
      declare(
          "deskew-step",
          SOURCE,
          TransformSyntax.distance(),
          "The step from one plane to the next. The default is the voxel's size along z.");

  public static final Option<StepMeaning> STEP_IS =
      declare(
          "step-is",
          SOURCE,
          Syntax.choice("MEANING", StepMeaning.values()),
          "Whether a deskew's step is how far the stage moves, which is the default, or the"
              + " perpendicular gap between planes.");

  public static final Option<Axis> SKEW_AXIS =
      declare(
          "skew-axis",
          SOURCE,
          TransformSyntax.skewAxis(),
          "The axis along which the specimen drifts from plane to plane. The default is x.");

  public static final Option<Boolean> COVERSLIP =
      declare(
          "coverslip",
          SOURCE,
          Syntax.flag(),
          "After a deskew, rotate so that the planes lie parallel to the coverslip.");

  public static final Option<List<Double>> ROTATE =
      declare(
          "rotate",
          SOURCE,
          TransformSyntax.rotation(),
          "Rotate by these degrees about z, then y, then x. One number turns each plane "
              + "clockwise.");

  public static final Option<List<Axis>> FLIP =
      declare(
          "flip", SOURCE, TransformSyntax.spatialAxes(), "Reverse these axes, such as x or zy.");

  public static final Option<List<Double>> SCALE =
      declare(
          "scale",
          SOURCE,
          TransformSyntax.scale(),
          "Multiply the number of voxels along each axis by these factors.");

  public static final Option<Boolean> ISOTROPIC =
      declare(
          "isotropic",
          SOURCE,
          Syntax.flag(),
          "Resample to cubic voxels, as fine as the finest axis.");

  public static final Option<List<Double>> AFFINE =
      declare(
          "affine",
          SOURCE,
          TransformSyntax.matrix(),
          "A 3 by 4 matrix from input voxels to output voxels, in z,y,x order and row by "
              + "row.");

  public static final Option<Coords> OUTPUT_SHAPE =
      declare(
          "output-shape",
          SOURCE,
          Syntax.zyx("128,1024,1024"),
          "The transformed image's shape, in voxels. The default is its bounding box.");

  public static final Option<Interpolation> INTERPOLATION =
      declare(
          "interpolation",
          SOURCE,
          Syntax.choice("METHOD", Interpolation.values()),
          "How a transform finds values between voxels. The default is linear; labels and "
              + "palette images always use nearest.");
  public static final Option<Projection> PROJECT =
      declare(
          "project",
          SOURCE,
          Syntax.choice("METHOD", Projection.values()),
          "Flatten z to its maximum, mean or sum, after any stitching and transform.");

  // The run.

  public static final Option<Integer> THREADS =
      declare(
          "threads",
          RUN,
          Syntax.count(1024),
          "How many threads work. The default is one for each core, and more if storage is slow.");

  public static final Option<Long> MEMORY =
      declare(
          "memory",
          RUN,
          Syntax.of("SIZE", "a size, such as 512m or 4g", ByteSize::parse)
              .printing(ByteSize::exact),
          "The most memory for image buffers. The default is half of what the machine or its"
              + " container has.");

  public static final Option<Device> DEVICE =
      declare(
          "device",
          RUN,
          Syntax.choice("DEVICE", Device.values()),
          "What computes a transform. The default, auto, takes a GPU when that is faster.");

  public static final Option<Boolean> OVERWRITE =
      declare(
          "overwrite",
          RUN,
          Syntax.flag(),
          "Replace an earlier output, once the new one is complete.");

  public static final Option<Boolean> RESUME =
      declare(
          "resume",
          RUN,
          Syntax.flag(),
          "Carry on with an unfinished output, redoing only the work that was in flight.");

  public static final Option<Boolean> VERIFY =
      declare(
          "verify",
          RUN,
          Syntax.flag(),
          "Afterwards, read the source again and compare every level of the output with it.");

  public static final Option<Boolean> IGNORE_FREE_SPACE =
      declare(
          "ignore-free-space",
          RUN,
          Syntax.flag(),
          "Start even if the output is unlikely to fit on its disk.");

  public static final Option<Boolean> NO_SYNC =
      declare(
          "no-sync",
          RUN,
          Syntax.flag(),
          "Skip forcing data to disk: safe against a kill, but not against a power cut.");

  // Access to S3.

  public static final Option<String> S3_ENDPOINT =
      declare(
          "s3-endpoint",
          RUN,
          Syntax.server(),
          "The address of an S3 server other than Amazon's, for s3:// inputs and outputs.");

  public static final Option<String> S3_REGION =
      declare(
          "s3-region",
          RUN,
          Syntax.of(
              "REGION",
              "a region, such as eu-west-2",
              text -> Syntax.require(text.matches("[A-Za-z0-9-]{1,63}"), text)),
          "The region of the bucket. The default is that of AWS_REGION or the profile.");

  public static final Option<String> S3_PROFILE =
      declare(
          "s3-profile",
          RUN,
          Syntax.text("NAME"),
          "The AWS profile whose keys are used. The default is the usual search: the AWS_"
              + " variables, then the default profile.");

  public static final Option<Boolean> S3_ANONYMOUS =
      declare("s3-anonymous", RUN, Syntax.flag(), "Use no keys, as for a public bucket.");

  private Options() {}

  /** The options that say how a server is reached, which opening an input needs too. */
  public static List<Option<?>> access() {
    return List.of(S3_ENDPOINT, S3_REGION, S3_PROFILE, S3_ANONYMOUS);
  }

  /** The options that describe a file of bare voxels. */
  public static List<Option<?>> raw() {
    return List.of(RAW_SHAPE, RAW_TYPE, RAW_BIG_ENDIAN, RAW_OFFSET);
  }

  public static List<Option<?>> all() {
    return Collections.unmodifiableList(DECLARED);
  }

  /** The options that describe a transform, in the order in which they are applied. */
  public static List<Option<?>> transforms() {
    return all().subList(DECLARED.indexOf(DESKEW), DECLARED.indexOf(PROJECT) + 1);
  }

  /** The options that say what becomes of tiles. */
  public static List<Option<?>> mosaics() {
    return all().subList(DECLARED.indexOf(MOSAIC), DECLARED.indexOf(DARK_FRAME) + 1);
  }

  /** The option with this name, which is given without dashes. */
  public static Optional<Option<?>> named(String name) {
    return DECLARED.stream().filter(option -> option.name().equals(name)).findFirst();
  }

  private static <T> Option<T> declare(
      String name, Option.Group group, Syntax<T> syntax, String help) {
    Option<T> option = new Option<>(name, group, syntax, help);
    DECLARED.add(option);
    return option;
  }
}
