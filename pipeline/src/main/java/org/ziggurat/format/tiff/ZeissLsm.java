package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.ome.PlaneReading;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;

/** Zeiss's LSM. Each position, and each tile of a tile scan, is an image. */
final class ZeissLsm {
  private static final int LONGEST_NAME = 1024;

  private final TiffFile file;
  private final LsmInfo lsm;
  private final int images;

  /** In metres: x, y and z of the centre of each position, and of each tile from that. */
  private final double[] positions;

  private final double[] tiles;

  /** In seconds, for each time point of a single image. */
  private final double[] times;

  private ZeissLsm(TiffFile file, LsmInfo lsm) {
    this.file = file;
    this.lsm = lsm;
    images = (int) (lsm.positions() * lsm.tiles());
    positions = lsm.table(LsmInfo.POSITIONS, "list of positions", 0, lsm.positions(), 3);
    tiles = lsm.table(LsmInfo.TILE_POSITIONS, "list of tiles", 0, lsm.tiles(), 3);
    times =
        images == 1 && lsm.shape().t() <= Limits.DESCRIBED_PLANES
            ? lsm.table(LsmInfo.TIME_STAMPS, "list of times", 4, lsm.shape().t(), 1)
            : new double[0];
  }

  static DatasetBuilder read(TiffFile file, TagValues tag, boolean fillGaps) {
    LsmInfo lsm = new LsmInfo(file, tag);
    LsmPages pages = new LsmPages(file, lsm);
    DatasetBuilder builder = file.newDataset("Zeiss LSM");
    builder.setFillGaps(fillGaps);
    builder.missingPlanes(pages.missingPlanes());
    ZeissLsm reader = new ZeissLsm(file, lsm);
    ImageInfo shared = reader.describe(pages.type());
    for (int image = 0; image < reader.images; image++) {
      builder.add(new PieceSource(reader.placed(shared, image), pages.pieces(image)));
    }
    if (lsm.tiles() > 1) {
      builder.note(
          lsm.positions() > 1
              ? "Each tile at each position is an image, in the file's order and without its place."
              : "Each tile of the tile scan is an image of its own; --mosaic stitch joins them.");
    }
    if (lsm.offset(LsmInfo.NEXT_RECORDING) != 0) {
      builder.note("The picture that shows where the scanned line or regions lie is left out.");
    }
    return builder;
  }

  /** What all images have in common. */
  private ImageInfo describe(VoxelType type) {
    int count = (int) lsm.shape().c();
    LsmScan scan =
        lsm.block(
                LsmInfo.SCAN_INFORMATION,
                "scan information",
                start -> LsmScan.read(file.input(), start))
            .orElse(LsmScan.NONE);
    List<StatedChannel> stated =
        lsm.block(LsmInfo.CHANNEL_COLOURS, "list of channels", start -> channels(start, count))
            .orElse(List.of());
    List<Optics> settings = scan.channels();
    double[] bands = lsm.table(LsmInfo.CHANNEL_WAVELENGTHS, "list of wavelengths", 0, count, 2);
    Map<String, String> vendor = new LinkedHashMap<>();
    if (file.keepsPrivate()) {
      scan.listIn(vendor, "ScanInformation");
    }
    return ImageInfo.of(file.name(), lsm.shape(), type)
        .withChannels(
            (c, usual) -> {
              Optics optics = settings.size() == count ? settings.get(c) : Optics.NONE;
              if (bands.length > 0) {
                optics =
                    optics
                        .with(Optics.Quantity.EMISSION_CUT_IN, bands[2 * c] * 1e9)
                        .with(Optics.Quantity.EMISSION_CUT_OUT, bands[2 * c + 1] * 1e9);
              }
              return (stated.isEmpty() ? usual : stated.get(c).or(usual)).withOptics(optics);
            })
        .withMetadata(m -> m.optics(scan.optics()).vendor(vendor));
  }

  /**
   * The block has its size, the numbers of colours and of names, and their offsets. A colour has
   * red lowest, and a name follows its length.
   */
  private List<StatedChannel> channels(long start, int count) {
    BinaryInput input = file.input();
    long colours = input.number(start + 4, 4);
    long names = input.number(start + 8, 4);
    long colourAt = start + input.number(start + 12, 4);
    long nameAt = start + input.number(start + 16, 4);
    List<StatedChannel> channels = new ArrayList<>();
    for (int c = 0; c < count; c++) {
      int rgb =
          c < colours ? Integer.reverseBytes((int) input.number(colourAt + 4L * c, 4)) >>> 8 : 0;
      String name = "";
      if (c < names) {
        long length = input.number(nameAt, 4);
        if (length > LONGEST_NAME) {
          throw input.damaged("a channel's name is too long");
        }
        name = input.text(nameAt + 4, length, ISO_8859_1, "channel's name");
        nameAt += 4 + length;
      }
      channels.add(
          new StatedChannel(name.strip(), rgb == 0 ? OptionalInt.empty() : OptionalInt.of(rgb)));
    }
    return channels;
  }

  /** One image, with its name, its times and its place. */
  private ImageInfo placed(ImageInfo shared, int image) {
    Calibration steps = lsm.calibration();
    PlaneTable.Builder rows = new PlaneTable.Builder();
    for (int t = 0; t < Math.max(1, times.length); t++) {
      rows.add(t, 0, 0)
          .set(Column.TIME, times.length > 1 ? times[t] - times[0] : Double.NaN)
          .set(Column.POSITION_Z, centre(image, 2))
          .set(Column.POSITION_Y, corner(centre(image, 1), steps.y(), shared.shape().y()))
          .set(Column.POSITION_X, corner(centre(image, 0), steps.x(), shared.shape().x()));
    }
    PlaneTable planes = rows.build();
    // The stated interval is the one that was asked for, which a scan may have been too slow to
    // keep.
    double measured = planes.evenTimeStep(shared.shape().t());
    Calibration timed = measured > 0 ? steps.with(Axis.T, Spacing.of(measured)) : steps;
    String kind = lsm.tiles() == 1 ? " position " : lsm.positions() == 1 ? " tile " : " #";
    return shared
        .withName(images == 1 ? shared.name() : shared.name() + kind + (image + 1))
        .withCalibration(PlaneReading.complete(timed, planes, shared.shape().t()))
        .withMetadata(m -> m.planes(planes));
  }

  /**
   * In micrometres; NaN if it is not stated. No file has been seen that shows whether tiles or
   * positions change faster, so with several of both it is not known either.
   *
   * @param column 0 for x, 1 for y and 2 for z
   */
  private double centre(int image, int column) {
    boolean isTiled = lsm.tiles() > 1;
    boolean isStated =
        (isTiled ? Arrays.stream(tiles) : Arrays.stream(positions)).anyMatch(value -> value != 0);
    if (!isStated || (isTiled && lsm.positions() > 1)) {
      return Double.NaN;
    }
    double position = positions.length == 0 ? 0 : positions[3 * (isTiled ? 0 : image) + column];
    return 1e6 * (position + (isTiled ? tiles[3 * image + column] : 0));
  }

  private static double corner(double centre, Spacing spacing, long size) {
    return spacing.physical() ? centre - (size - 1) / 2.0 * spacing.step() : Double.NaN;
  }
}
