package org.ziggurat.format.tiff;

import java.io.IOException;
import java.nio.file.Path;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

/** OME-TIFF files whose XML is written by hand, with much of what a microscope states. */
public final class OmeSamples {
  /** Stands for whatever could identify a patient. */
  public static final String PATIENT = "Doe^Jane^MRN4711";

  private OmeSamples() {}

  /**
   * A uint16 image of 4 by 6 pixels.
   *
   * @param planes its t, c and z
   * @param before the XML before the {@code Image}, as {@code after} is that behind it
   * @param image the children of the {@code Image} before its {@code Pixels}
   */
  public record Parts(
      Coords planes, String before, String image, String channels, String planeXml, String after) {
    public Path save(Path file) throws IOException {
      Coords shape = planes.with(Axis.Y, 4).with(Axis.X, 6);
      String xml =
          """
          <?xml version="1.0" encoding="UTF-8"?>
          <OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06">%s
          <Image ID="Image:0" Name="sample">%s
          <Pixels ID="Pixels:0" DimensionOrder="XYZCT" Type="uint16" BigEndian="false" SizeT="%d"
           SizeC="%d" SizeZ="%d" SizeY="4" SizeX="6" PhysicalSizeX="0.5" PhysicalSizeY="0.5">
          %s<TiffData/>%s</Pixels>%s</Image>%s</OME>\
          """
              .formatted(
                  before,
                  image,
                  shape.t(),
                  shape.c(),
                  shape.z(),
                  channels,
                  planeXml,
                  after.isEmpty() ? "" : "<AnnotationRef ID=\"Annotation:0\"/>",
                  after);
      Block voxels = Voxels.random(shape, VoxelType.UINT16, 1);
      TiffBuilder tiff = new TiffBuilder();
      for (Coords at : Box.of(planes).positions()) {
        Object[] tags =
            at.equals(Coords.ZEROS)
                ? new Object[] {Tag.PHOTOMETRIC, 1, Tag.DESCRIPTION, xml}
                : new Object[] {Tag.PHOTOMETRIC, 1};
        tiff.page(voxels, at.t(), at.c(), at.z(), tags);
      }
      return tiff.save(file);
    }
  }

  /**
   * Three time points 30 s apart, two channels and two planes, from the second of two objectives.
   */
  public static Path confocal(Path file) throws IOException {
    Coords planes = new Coords(3, 2, 2, 1, 1);
    StringBuilder planeXml = new StringBuilder();
    for (Coords at : Box.of(planes).positions()) {
      planeXml.append(
          """
          <Plane TheT="%d" TheC="%d" TheZ="%d" DeltaT="%d" ExposureTime="%d" ExposureTimeUnit="ms"
           PositionX="1.25" PositionXUnit="mm" PositionY="-800" PositionYUnit="µm"
           PositionZ="%d" PositionZUnit="µm"/>\
          """
              .formatted(
                  at.t(),
                  at.c(),
                  at.z(),
                  2 + 30 * at.t() + 4 * at.c() + at.z(),
                  50 + 75 * at.c(),
                  40 + 2 * at.z()));
    }
    String instrument =
        """
        <Instrument ID="Instrument:0"><Microscope Model="LSM 980" Type="Inverted"/>
        <Laser ID="LightSource:0:0" Wavelength="633"/>
        <Detector ID="Detector:0:0" Model="GaAsP" Type="PMT" SerialNumber="%s" Offset="2"/>
        <Objective ID="Objective:0:0" NominalMagnification="10" LensNA="0.3"/>
        <Objective ID="Objective:0:1" NominalMagnification="63" LensNA="1.4" Immersion="Oil"
         WorkingDistance="0.19" WorkingDistanceUnit="mm"/>
        <Filter ID="Filter:0:0"><TransmittanceRange CutIn="650" CutOut="720"/></Filter>
        </Instrument>\
        """;
    String image =
        """
        <Description>Biopsy of %s</Description><InstrumentRef ID="Instrument:0"/>
        <ObjectiveSettings ID="Objective:0:1" RefractiveIndex="1.518"/>
        <ImagingEnvironment Temperature="310.15" TemperatureUnit="K"/>\
        """;
    String channels =
        """
        <Channel ID="Channel:0:0" Name="Brightfield" SamplesPerPixel="1" ContrastMethod="DIC"/>
        <Channel ID="Channel:0:1" Name="Cy5" SamplesPerPixel="1" ExcitationWavelength="0.64"
         ExcitationWavelengthUnit="µm" EmissionWavelength="670" PinholeSize="55">
        <LightSourceSettings ID="LightSource:0:0" Attenuation="0.25"/>
        <DetectorSettings ID="Detector:0:0" Gain="750" Binning="2x2"/>
        <LightPath><EmissionFilterRef ID="Filter:0:0"/></LightPath></Channel>\
        """;
    String annotations =
        """
        <StructuredAnnotations><MapAnnotation ID="Annotation:0"><Value>
        <M K="PatientName">%s</M></Value></MapAnnotation></StructuredAnnotations>\
        """;
    return new Parts(
            planes,
            instrument.formatted(PATIENT),
            image.formatted(PATIENT),
            channels,
            planeXml.toString(),
            annotations.formatted(PATIENT))
        .save(file);
  }

  /** Two time points of four lifetime bins each, 250 ps apart. */
  public static Path lifetime(Path file) throws IOException {
    String modulo =
        """
        <StructuredAnnotations><XMLAnnotation ID="Annotation:0"
         Namespace="openmicroscopy.org/omero/dimension/modulo"><Value>
        <Modulo namespace="http://www.openmicroscopy.org/Schemas/Additions/2011-09">
        <ModuloAlongT Type="lifetime" Unit="ps" Start="0" Step="250" End="750"/>
        </Modulo></Value></XMLAnnotation></StructuredAnnotations>\
        """;
    String channel = "<Channel ID=\"Channel:0:0\" SamplesPerPixel=\"1\"/>";
    return new Parts(new Coords(8, 1, 1, 1, 1), "", "", channel, "", modulo).save(file);
  }
}
