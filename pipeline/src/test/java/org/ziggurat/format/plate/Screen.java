package org.ziggurat.format.plate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.image.WellName;
import org.ziggurat.testing.Voxels;

/**
 * Writes one small screen as each vendor would. Pixels are 0.5 µm, planes 2 µm and time points 60 s
 * apart. The fields of a well abut in rows of two, the first at the top left.
 */
public record Screen(List<String> wells, int fields, int times, int channels, int depth) {
  static final int HEIGHT = 4;
  static final int WIDTH = 6;
  static final List<String> DYES = List.of("DAPI", "GFP", "Cy5");
  private static final List<Integer> EMISSIONS = List.of(450, 525, 680);

  /** Harmony moved the channels' settings in version 6. */
  public enum Vendor {
    HARMONY_5,
    HARMONY_6,
    CELL_VOYAGER,
    IMAGE_XPRESS
  }

  /** One plane, with every number counted from 0. */
  record Plane(WellName well, int field, int t, int c, int z) {
    double x() {
      return field % 2 * WIDTH * 0.5 - 10;
    }

    double down() {
      return Math.floorDiv(field, 2) * HEIGHT * 0.5 - 20;
    }

    String clock() {
      return "10:%02d:%02d".formatted(t, 4 * field + z);
    }

    short value(int pixel) {
      return (short)
          (1 + pixel + 31 * List.of(well.row(), well.column(), field, t, c, z).hashCode());
    }
  }

  List<Plane> planes() {
    List<Plane> planes = new ArrayList<>();
    for (String well : wells) {
      for (Coords at : Box.of(new Coords(1, times, fields, channels, depth)).positions()) {
        planes.add(
            new Plane(
                WellName.parse(well), (int) at.z(), (int) at.c(), (int) at.y(), (int) at.x()));
      }
    }
    return planes;
  }

  /** A field's voxels, with zeros for the planes that were not taken. */
  Block voxels(String well, int field, Predicate<Plane> isTaken) {
    Coords shape = new Coords(times, channels, depth, HEIGHT, WIDTH);
    Block block = Voxels.zeros(Box.of(shape), VoxelType.UINT16);
    for (Coords at : block.box().positions()) {
      Plane plane =
          new Plane(WellName.parse(well), field, (int) at.t(), (int) at.c(), (int) at.z());
      short value = isTaken.test(plane) ? plane.value((int) (at.y() * WIDTH + at.x())) : 0;
      VoxelType.UINT16.setBits(block.voxels(), shape.indexOf(at), value);
    }
    return block;
  }

  /** Returns the index. */
  public Path write(Vendor vendor, Path folder) throws IOException {
    return write(vendor, folder, _ -> true);
  }

  Path write(Vendor vendor, Path folder, Predicate<Plane> isTaken) throws IOException {
    List<Plane> taken = planes().stream().filter(isTaken).toList();
    for (Plane plane : taken) {
      save(folder.resolve(path(vendor, plane)), plane, vendor == Vendor.IMAGE_XPRESS);
    }
    return switch (vendor) {
      case HARMONY_5, HARMONY_6 -> harmony(vendor, folder, isTaken);
      case CELL_VOYAGER -> cellVoyager(folder, taken);
      case IMAGE_XPRESS -> imageXpress(folder);
    };
  }

  static String path(Vendor vendor, Plane p) {
    String form =
        switch (vendor) {
          case HARMONY_5 -> "Images/r%2$02dc%3$02df%4$02dp%7$02d-ch%6$dsk%5$dfk1fl1.tiff";
          case HARMONY_6 ->
              "Images/r%2$02dc%3$02d/r%2$02dc%3$02df%4$02dp%7$02d-ch%6$02dt%5$02d.tiff";
          case CELL_VOYAGER -> "s_%1$s%3$02d_T%5$04dF%4$03dL01A%6$02dZ%7$02dC%6$02d.tif";
          case IMAGE_XPRESS -> "TimePoint_%5$d/ZStep_%7$d/screen_%1$s%3$02d_s%4$d_w%6$d.TIF";
        };
    return String.format(
        Locale.ROOT,
        form,
        WellName.letters(p.well.row()),
        p.well.row(),
        p.well.column(),
        p.field + 1,
        p.t + 1,
        p.c + 1,
        p.z + 1);
  }

  /** An uncompressed TIFF: its header, its pixels, its description and then its tags. */
  static void save(Path file, Plane plane, boolean isMetaSeries) throws IOException {
    byte[] text = ((isMetaSeries ? metaSeries(plane) : "plain") + "\0\0").getBytes(ISO_8859_1);
    int pixelBytes = 2 * HEIGHT * WIDTH;
    int[][] tags = {
      {256, 4, 1, WIDTH},
      {257, 4, 1, HEIGHT},
      {258, 3, 1, 16},
      {262, 3, 1, 1},
      {270, 2, text.length, 8 + pixelBytes},
      {273, 4, 1, 8},
      {279, 4, 1, pixelBytes}
    };
    int start = 8 + pixelBytes + text.length;
    ByteBuffer tiff =
        ByteBuffer.allocate(start + 6 + 12 * tags.length).order(ByteOrder.LITTLE_ENDIAN);
    tiff.put("II*\0".getBytes(ISO_8859_1)).putInt(start);
    IntStream.range(0, HEIGHT * WIDTH).forEach(pixel -> tiff.putShort(plane.value(pixel)));
    tiff.put(text).putShort((short) tags.length);
    for (int[] tag : tags) {
      tiff.putShort((short) tag[0]).putShort((short) tag[1]).putInt(tag[2]).putInt(tag[3]);
    }
    Files.createDirectories(file.getParent());
    Files.write(file, tiff.array());
  }

  private static String metaSeries(Plane plane) {
    return Stream.of(
            "Description=Plate Name: screen&#13;&#10;Exposure: 20 ms&#13;&#10;Ada",
            "spatial-calibration-state=on",
            "spatial-calibration-x=0.5",
            "spatial-calibration-y=0.5",
            "spatial-calibration-units=um",
            "acquisition-time-local=20240102 " + plane.clock() + ".0",
            "stage-position-x=" + plane.x(),
            "stage-position-y=" + plane.down(),
            "z-position=" + 2 * plane.z,
            "wavelength=" + EMISSIONS.get(plane.c),
            "_IllumSetting_=" + DYES.get(plane.c),
            "_MagSetting_=20X Plan Apo")
        .map(entry -> "<prop id=\"" + entry.replace("=", "\" type=\"string\" value=\"") + "\"/>")
        .collect(Collectors.joining("\r\n", "<MetaData>", "</MetaData>"));
  }

  private Path imageXpress(Path folder) throws IOException {
    return Files.writeString(
        folder.resolve("screen.HTD"),
        "\"HTSInfoFile\", Version 1.0\r\n"
            + "\"Description\", \"Ada\"\r\n"
            + "\"XWells\", 12\r\n"
            + "\"YWells\", 8\r\n"
            + "\"NWavelengths\", %d\r\n".formatted(channels)
            + eachChannel(c -> "\"WaveName%d\", \"%s\"\r\n".formatted(c + 1, DYES.get(c)))
            + "\"EndFile\"\r\n");
  }

  private String eachChannel(IntFunction<String> text) {
    return IntStream.range(0, channels).mapToObj(text).collect(Collectors.joining());
  }

  private Path harmony(Vendor vendor, Path folder, Predicate<Plane> isTaken) throws IOException {
    boolean isOld = vendor == Vendor.HARMONY_5;
    IntFunction<String> settings =
        c ->
            """
            <ChannelName>%s</ChannelName><ImageResolutionX Unit="m">5E-07</ImageResolutionX>
            <ImageResolutionY Unit="m">5E-07</ImageResolutionY><ExposureTime Unit="s">0.02</ExposureTime>
            <MainEmissionWavelength Unit="nm">%d</MainEmissionWavelength>
            <ObjectiveMagnification Unit="">20</ObjectiveMagnification>
            """
                .formatted(DYES.get(c), EMISSIONS.get(c));
    StringBuilder images = new StringBuilder();
    for (Plane p : planes()) {
      images.append(
          """
          <Image Version="1"><URL>%s</URL><Row>%d</Row><Col>%d</Col><FieldID>%d</FieldID>
          <PlaneID>%d</PlaneID><TimepointID>%d</TimepointID><ChannelID>%d</ChannelID>%s
          <PositionX Unit="m">%sE-06</PositionX><PositionY Unit="m">%sE-06</PositionY>
          <PositionZ Unit="m">%dE-06</PositionZ><AbsTime>2024-01-02T%s+01:00</AbsTime></Image>
          """
              .formatted(
                  isTaken.test(p) ? path(vendor, p).substring("Images/".length()) : "",
                  p.well.row(),
                  p.well.column(),
                  p.field + 1,
                  p.z + 1,
                  p.t,
                  p.c + 1,
                  isOld ? settings.apply(p.c) : "",
                  p.x(),
                  -p.down(),
                  2 * p.z,
                  p.clock()));
    }
    String maps =
        eachChannel(c -> "<Entry ChannelID='%d'>%s</Entry>".formatted(c + 1, settings.apply(c)));
    return Files.writeString(
        folder.resolve(isOld ? "Images/Index.idx.xml" : "Images/Index.xml"),
        """
        \uFEFF<?xml version="1.0" encoding="utf-8"?>
        <EvaluationInputData xmlns="http://www.perkinelmer.com/PEHH/HarmonyV%d"><User>Ada</User>
        <Plates><Plate><Name>screen</Name><PlateRows>8</PlateRows><PlateColumns>12</PlateColumns>
        <Well id="0203"/></Plate></Plates><Maps><Map>%s</Map></Maps><Images>%s</Images>
        </EvaluationInputData>
        """
            .formatted(isOld ? 5 : 6, isOld ? "" : maps, images));
  }

  static String record(Plane p, String more, String file) {
    return """
    <bts:MeasurementRecord bts:Type="IMG" bts:Time="2024-01-02T%s+01:00" bts:Row="%d" bts:Column="%d"
     bts:FieldIndex="%d" bts:TimePoint="%d" bts:Ch="%d" bts:ZIndex="%d" bts:X="%s" bts:Y="%s"
     bts:Z="%d" %s>%s</bts:MeasurementRecord>
    """
        .formatted(
            p.clock(),
            p.well.row(),
            p.well.column(),
            p.field + 1,
            p.t + 1,
            p.c + 1,
            p.z + 1,
            p.x(),
            -p.down(),
            2 * p.z,
            more,
            file);
  }

  private Path cellVoyager(Path folder, List<Plane> taken) throws IOException {
    String space = "xmlns:bts='http://www.yokogawa.co.jp/BTS/BTSSchema/1.0'";
    Files.writeString(
        folder.resolve("MeasurementDetail.mrf"),
        """
        \uFEFF<bts:MeasurementDetail %s bts:OperatorName="Ada" bts:RowCount="8" bts:ColumnCount="12"
         bts:MeasurementSettingFileName="a.mes"><bts:MeasurementSamplePlate bts:Name="screen"/>
        %s</bts:MeasurementDetail>
        """
            .formatted(
                space,
                eachChannel(
                    c ->
                        "<bts:MeasurementChannel bts:Ch='%d' bts:HorizontalPixelDimension='0.5' bts:VerticalPixelDimension='0.5'/>"
                            .formatted(c + 1))));
    Files.writeString(
        folder.resolve("a.mes"),
        "<bts:MeasurementSetting %s><bts:ChannelList>%s</bts:ChannelList></bts:MeasurementSetting>"
            .formatted(
                space,
                eachChannel(
                    c ->
                        "<bts:Channel bts:Ch='%d' bts:Target='%s' bts:Acquisition='BP%d/50' bts:ExposureTime='20' bts:Magnification='20'/>"
                            .formatted(c + 1, DYES.get(c), EMISSIONS.get(c)))));
    String records =
        taken.stream()
            .map(p -> record(p, "", path(Vendor.CELL_VOYAGER, p)))
            .collect(Collectors.joining());
    return Files.writeString(
        folder.resolve("MeasurementData.mlf"),
        "<bts:MeasurementData %s>%s</bts:MeasurementData>".formatted(space, records));
  }
}
