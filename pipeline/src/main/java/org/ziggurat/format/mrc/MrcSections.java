package org.ziggurat.format.mrc;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.format.volume.StoredRun;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;

/**
 * What an extended header says of each section, in the layouts of FEI, of SerialEM and of Agard's
 * lab. Others, such as CCP4's symmetry operators, are passed over.
 *
 * @param pixelSize in micrometres, or NaN
 * @param isMontage whether the sections are tiles
 */
record MrcSections(
    List<Facts> sections, double pixelSize, Optics optics, Optics camera, boolean isMontage) {
  /** In degrees, seconds and micrometres, with NaN for what is not stated. */
  record Facts(double tilt, double time, double exposure, double z, double y, double x) {}

  private static final int FEI_RECORD_BYTES = 768;
  private static final double SECONDS_A_DAY = 86_400;

  /** The length of the item that each of SerialEM's flags adds to a record. */
  private static final int[] SERIAL_EM_ITEMS = {2, 6, 4, 2, 2, 4, 2, 4, 2, 4, 2};

  static MrcSections of(MrcHeader header, StoredRun file) {
    String type = HeaderFields.text(header.bytes(), 104, 4);
    int integers = header.recordIntegers();
    int floats = header.recordFloats();
    if (type.matches("FEI[12]") && header.extensionBytes() >= FEI_RECORD_BYTES) {
      int length = file.after(MrcHeader.LENGTH).read(4).order(header.bytes().order()).getInt(0);
      return fei(length < FEI_RECORD_BYTES ? List.of() : header.records(file, length));
    }
    if (!type.matches("|SERI|AGAR") || integers < 0 || floats <= 0) {
      return plain(List.of(), Double.NaN, false);
    }
    int flagged =
        IntStream.range(0, SERIAL_EM_ITEMS.length)
            .map(i -> (floats >> i & 1) * SERIAL_EM_ITEMS[i])
            .sum();
    if (flagged == integers && !type.equals("AGAR")) {
      return serialEm(header.records(file, integers), floats);
    }
    return agard(header.records(file, 4 * (integers + floats)), integers, floats);
  }

  private static MrcSections plain(List<Facts> sections, double pixelSize, boolean isMontage) {
    return new MrcSections(sections, pixelSize, Optics.NONE, Optics.NONE, isMontage);
  }

  /** A mask at byte 8 has a bit for each of a record's first fields. Lengths are in metres. */
  private static MrcSections fei(List<ByteBuffer> records) {
    if (records.isEmpty()) {
      return plain(List.of(), Double.NaN, false);
    }
    ByteBuffer first = records.getFirst();
    double start = records.stream().mapToDouble(each -> feiField(each, 0, 12)).min().orElseThrow();
    List<Facts> sections = new ArrayList<>();
    for (ByteBuffer each : records) {
      double exposure = each.getDouble(419);
      sections.add(
          new Facts(
              feiField(each, 7, 100),
              Math.rint((feiField(each, 0, 12) - start) * SECONDS_A_DAY * 1e3) / 1e3,
              exposure > 0 ? exposure : Double.NaN,
              feiField(each, 11, 132) * 1e6,
              feiField(each, 10, 124) * 1e6,
              feiField(each, 9, 116) * 1e6));
    }
    Optics optics =
        Optics.NONE
            .with(Optics.Term.MICROSCOPE_MODEL, HeaderFields.text(first, 20, 16))
            .with(Optics.Quantity.MAGNIFICATION, feiField(first, 31, 289));
    Optics camera = Optics.NONE.with(Optics.Term.DETECTOR_MODEL, HeaderFields.text(first, 435, 16));
    // In diffraction mode, which is 1, the pixel size is not a length.
    double pixelSize = first.getInt(248) == 1 ? Double.NaN : feiField(first, 14, 156) * 1e6;
    return new MrcSections(sections, pixelSize, optics, camera, false);
  }

  private static double feiField(ByteBuffer record, int bit, int offset) {
    int mask = record.duplicate().order(ByteOrder.LITTLE_ENDIAN).getInt(8);
    return (mask >>> bit & 1) == 0 ? Double.NaN : record.getDouble(offset);
  }

  /** Shorts: the tilt times 100, a tile's three coordinates, and the stage's x and y times 25. */
  private static MrcSections serialEm(List<ByteBuffer> records, int flags) {
    boolean hasTilt = (flags & 1) != 0;
    boolean isMontage = (flags & 2) != 0;
    boolean hasStage = (flags & 4) != 0;
    int stage = (hasTilt ? 2 : 0) + (isMontage ? 6 : 0);
    List<Facts> sections = new ArrayList<>();
    for (ByteBuffer each : records) {
      sections.add(
          new Facts(
              hasTilt ? each.getShort(0) / 100.0 : Double.NaN,
              Double.NaN,
              Double.NaN,
              Double.NaN,
              hasStage ? each.getShort(stage + 2) / 25.0 : Double.NaN,
              hasStage ? each.getShort(stage) / 25.0 : Double.NaN));
    }
    return plain(sections, Double.NaN, isMontage);
  }

  /** The first float is the tilt. FEI's older files have 32, with an exposure and a pixel size. */
  private static MrcSections agard(List<ByteBuffer> records, int integers, int floats) {
    boolean isFei = integers == 0 && floats == 32 && !records.isEmpty();
    List<Facts> sections = new ArrayList<>();
    for (ByteBuffer each : records) {
      double exposure = isFei ? HeaderFields.decimal(each, 32) : 0;
      sections.add(
          new Facts(
              HeaderFields.decimal(each, 4 * integers),
              Double.NaN,
              exposure > 0 ? exposure : Double.NaN,
              Double.NaN,
              Double.NaN,
              Double.NaN));
    }
    // A value that is no electron microscope's in metres is in some other unit.
    double metres = isFei ? HeaderFields.decimal(records.getFirst(), 44) : 0;
    return plain(sections, metres > 1e-13 && metres < 1e-4 ? metres * 1e6 : Double.NaN, false);
  }

  boolean isTiltSeries() {
    return sections.stream().allMatch(each -> Double.isFinite(each.tilt()))
        && sections.stream()
            .anyMatch(each -> Math.abs(each.tilt() - sections.getFirst().tilt()) > 0.1);
  }

  ImageInfo applyTo(ImageInfo info) {
    long depth = info.shape().z();
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (int i = 0; i < sections.size(); i++) {
      Facts facts = sections.get(i);
      planes
          .add(i / depth, 0, i % depth)
          .set(PlaneTable.Column.TIME, facts.time())
          .set(PlaneTable.Column.EXPOSURE, facts.exposure())
          .set(PlaneTable.Column.POSITION_Z, facts.z())
          .set(PlaneTable.Column.POSITION_Y, facts.y())
          .set(PlaneTable.Column.POSITION_X, facts.x());
    }
    List<Modulo> tilts = new ArrayList<>();
    if (isTiltSeries() && info.shape().t() == 1) {
      List<String> angles = sections.stream().map(each -> HeaderFields.label(each.tilt())).toList();
      tilts.add(new Modulo(Axis.Z, "angle", "tilt", "degree", angles));
    }
    return info.withChannels((_, channel) -> channel.withOptics(camera))
        .withMetadata(metadata -> metadata.planes(planes.build()).modulos(tilts).optics(optics));
  }
}
