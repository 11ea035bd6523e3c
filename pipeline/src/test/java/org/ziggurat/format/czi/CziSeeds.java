package org.ziggurat.format.czi;

import static org.ziggurat.format.czi.CziWriter.JPEG_XR;
import static org.ziggurat.format.czi.CziWriter.RAW;
import static org.ziggurat.format.czi.CziWriter.ZSTD;
import static org.ziggurat.format.czi.CziWriter.ZSTD_WITH_HEADER;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.codec.jpegxr.JpegXrTile;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

/** Sound CZI files, for the fuzzer to damage. */
public final class CziSeeds {
  static final String DESCRIBED =
      """
      <Experiment><Template><ShapeColumns>12</ShapeColumns><ShapeRows>8</ShapeRows></Template></Experiment>
      <Information><Image><SizeC>2</SizeC>
        <ObjectiveSettings><Medium>Oil</Medium><ObjectiveRef Id="O:2"/></ObjectiveSettings>
        <Dimensions><Channels>
          <Channel Id="Channel:0" Name="DAPI"><EmissionWavelength>465</EmissionWavelength>
            <ExposureTime>150000000</ExposureTime><DetectionWavelength><Ranges>410-490</Ranges></DetectionWavelength>
            <DetectorSettings><Binning>2,2</Binning><Detector Id="D:1"/></DetectorSettings></Channel>
          <Channel Id="Channel:1" Name="GFP"><Color>#FF00FF33</Color></Channel></Channels>
          <S><Scenes><Scene Index="0" Name="P1"><Shape Name="D6"/></Scene>
            <Scene Index="1" Name="P2"><CenterPosition>900,700</CenterPosition><Shape Name="B11"/></Scene></Scenes></S>
        </Dimensions></Image>
        <Document><UserName>Ada Lovelace</UserName></Document>
        <Instrument><Objectives><Objective Id="O:1"/><Objective Id="O:2"><LensNA>1.4</LensNA></Objective></Objectives>
          <Detectors><Detector Id="D:1"><Manufacturer><Model>Axiocam</Model></Manufacturer></Detector></Detectors>
        </Instrument></Information>
      <Scaling><Items><Distance Id="X"><Value>5E-07</Value></Distance><Distance Id="Y"><Value>2.5E-07</Value></Distance>
        <Distance Id="Z"><Value>2E-06</Value></Distance></Items></Scaling>
      <DisplaySetting><Channels><Channel Id="Channel:0"><Color>#FF0000FF</Color><High>0.0625</High></Channel>
        <Channel Id="Channel:1"><IsSelected>false</IsSelected></Channel></Channels></DisplaySetting>
      """;

  private CziSeeds() {}

  public static Map<String, byte[]> all() {
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put(
        "stack.czi",
        new CziWriter()
            .xml(DESCRIBED)
            .tags(
                "<AcquisitionTime>2024-09-03T15:49:06.27Z</AcquisitionTime><StageXPosition>5</StageXPosition>")
            .planes(Voxels.random(new Coords(2, 2, 1, 5, 6), VoxelType.UINT16, 1), RAW, "S=0")
            .planes(
                Voxels.random(new Coords(1, 2, 1, 5, 6), VoxelType.UINT16, 1),
                ZSTD_WITH_HEADER,
                "S=1")
            .timeStamps(1, 2)
            .bytes());
    Coords colour = new Coords(1, 3, 1, 8, 8);
    files.put(
        "mosaic.czi",
        new CziWriter()
            .add(Voxels.random(colour, VoxelType.UINT8, 1), RAW, "M=0 H=0")
            .add(Voxels.random(colour, VoxelType.UINT8, 2), ZSTD, "M=1 X=6 Y=2")
            .add(Voxels.random(colour, VoxelType.UINT8, 3), ZSTD, "X=0:16 Y=0:16 pyramid")
            .bytes());
    List<String> tiles =
        List.of(
            "gray16 -q 120 -l 2 -U 2 2",
            "rgb24 -q 50 -l 2 -d 1 old",
            "rgba32 -q 40 -a 3 -Q 40 -f -U 2 2");
    for (String name : tiles) {
      JpegXrTile tile = JpegXrTile.named(name);
      CziWriter writer = new CziWriter();
      writer.add(Voxels.zeros(Box.of(tile.shape()), tile.type()), JPEG_XR, tile.bytes(), "");
      files.put("jpeg-xr-" + files.size() + ".czi", writer.bytes());
    }
    return files;
  }
}
