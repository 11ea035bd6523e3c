package org.ziggurat.format.tiff;

import java.util.HashMap;
import java.util.Map;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;

/** The times, exposures, wavelengths and stage positions of the planes in a MetaMorph STK. */
final class StkPlanes {
  // The stage tag is a run of 16-bit ids, each followed by its values for all planes.
  private static final int STAGE_POSITION = 28;
  private static final int CHIP_OFFSET = 29;
  private static final int STAGE_LABEL = 37;
  private static final int ABSOLUTE_Z = 40;
  private static final int ABSOLUTE_Z_VALID = 41;
  private static final int BINNING = 46;

  private StkPlanes() {}

  /**
   * Describes an image whose planes run along one axis.
   *
   * @param records a z distance and two dates for each plane
   */
  static ImageInfo apply(ImageInfo info, Axis axis, TagValues records, TiffFile file) {
    BinaryInput input = file.input();
    int count = (int) records.count();
    if (!input.holds(records.position(), (long) count * MetaMorph.PLANE_BYTES)) {
      file.noteDamaged("list of the planes' times");
      return info;
    }
    Map<Integer, Long> stage = stageValues(file.first(), count);
    Long places = stage.get(STAGE_POSITION);
    Long depths = stage.get(ABSOLUTE_Z);
    Long valid = stage.get(ABSOLUTE_Z_VALID);
    // The planes' descriptions follow one another, each ended by a NUL.
    String[] descriptions =
        new String(file.optionalBytes(file.first(), Tag.DESCRIPTION), MetaMorph.CHARSET)
            .split("\0", count + 1);
    double start = MetaMorph.seconds(input, records.position());
    file.setStartTime(start > 0 ? start : Double.NaN);
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (long i = 0; i < count; i++) {
      Coords at = Coords.ZEROS.with(axis, i);
      double made = MetaMorph.seconds(input, records.position() + i * MetaMorph.PLANE_BYTES);
      planes
          .add(at.t(), at.c(), at.z())
          .set(Column.TIME, start > 0 ? Math.rint((made - start) * 1000) / 1000 : Double.NaN)
          .set(
              Column.EXPOSURE,
              i < descriptions.length ? MetaMorph.exposure(descriptions[(int) i]) : Double.NaN);
      if (places != null) {
        planes
            .set(Column.POSITION_X, signedRational(input, places + 16 * i))
            .set(Column.POSITION_Y, signedRational(input, places + 16 * i + 8));
      }
      if (depths != null && (valid == null || input.number(valid + 4 * i, 4) != 0)) {
        planes.set(Column.POSITION_Z, signedRational(input, depths + 8 * i));
      }
    }
    return withWavelengths(info, axis, file).withMetadata(m -> m.planes(planes.build()));
  }

  private static ImageInfo withWavelengths(ImageInfo info, Axis axis, TiffFile file) {
    TagValues field = file.first().field(Tag.METAMORPH_WAVELENGTHS);
    if (field == null
        || info.kind() == ImageInfo.Kind.RGB
        || !file.input().holds(field.position(), field.count() * field.width())) {
      return info;
    }
    return info.withChannels(
        (c, channel) ->
            channel.withOptics(
                channel
                    .optics()
                    .with(
                        Optics.Quantity.EMISSION_WAVELENGTH,
                        file.first()
                            .real(Tag.METAMORPH_WAVELENGTHS, axis == Axis.C ? c : 0, Double.NaN))));
  }

  /** Where the values of each id start. They state no length, so an unknown id ends the search. */
  private static Map<Integer, Long> stageValues(Ifd ifd, int planes) {
    Map<Integer, Long> starts = new HashMap<>();
    TagValues field = ifd.field(Tag.METAMORPH_STAGE);
    BinaryInput input = ifd.input();
    // The tag holds an offset even where its count of one plane would fit in the entry.
    long position =
        field == null ? -1 : field.count() == 1 ? ifd.number(field, 0) : field.position();
    while (input.holds(position, 2)) {
      int id = (int) input.number(position, 2);
      long start = position + 2;
      long length =
          switch (id) {
            case STAGE_POSITION, CHIP_OFFSET -> 16L * planes;
            case ABSOLUTE_Z, BINNING -> 8L * planes;
            case ABSOLUTE_Z_VALID -> 4L * planes;
            case STAGE_LABEL -> labelBytes(input, start, planes);
            default -> -1;
          };
      if (!input.holds(start, length) || starts.putIfAbsent(id, start) != null) {
        break;
      }
      position = start + length;
    }
    return starts;
  }

  /** Each label is a 32-bit length and that many bytes. */
  private static long labelBytes(BinaryInput input, long start, int planes) {
    long end = start;
    for (int i = 0; i < planes; i++) {
      if (!input.holds(end, 4)) {
        return -1;
      }
      end += 4 + input.number(end, 4);
    }
    return end - start;
  }

  private static double signedRational(BinaryInput input, long position) {
    return (double) (int) input.number(position, 4) / (int) input.number(position + 4, 4);
  }
}
