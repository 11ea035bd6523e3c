package org.ziggurat.format.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.imageio.ImageWriteParam;
import org.ziggurat.codec.jpeg.CodedTile;
import org.ziggurat.codec.jpegxr.JpegXrTile;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.Voxels;

/** Small, valid TIFF files of each codec and dialect, for the fuzzer to damage. */
public final class TiffSeeds {
  private static final Block IMAGE = Voxels.random(new Coords(1, 2, 2, 4, 6), VoxelType.UINT16, 1);
  private static final String OME =
      """
      <?xml version='1.0'?><OME xmlns='urn:ome'><Plate ID='Plate:0' Rows='2' Columns='2'>
      <Well Row='0' Column='1'><WellSample Index='0'><ImageRef ID='Image:0'/></WellSample></Well></Plate>
      <Image ID='Image:0'><Pixels DimensionOrder='XYCZT' Type='uint16' SizeX='6' SizeY='4' SizeZ='2'
      SizeC='2' SizeT='1' PhysicalSizeX='250' PhysicalSizeXUnit='nm'><Channel Color='255' SamplesPerPixel='1'/>
      <TiffData IFD='0' FirstZ='0' FirstC='0' PlaneCount='4'/><Plane TheZ='0' TheC='0' TheT='0' PositionX='2'/>
      </Pixels></Image></OME>
      """;

  private TiffSeeds() {}

  /** The files by name, in a fixed order. */
  public static Map<String, byte[]> all() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (String codec : List.of("LZW", "PackBits", "Deflate", "JPEG")) {
      files.put(codec, compressed(codec, BufferedImage.TYPE_3BYTE_BGR, codec.length() < 5));
    }
    files.put("bits", compressed("LZW", BufferedImage.TYPE_BYTE_BINARY, false));
    files.put("ome", described(new TiffBuilder(), OME));
    files.put("big", described(new TiffBuilder(ByteOrder.BIG_ENDIAN, true), ""));
    files.put(
        "imagej",
        described(
            new TiffBuilder(),
            "ImageJ=1.54f\n"
                + "images=4\n"
                + "channels=2\n"
                + "slices=2\n"
                + "frames=1\n"
                + "unit=um\n"
                + "spacing=2\n"
                + "xorigin=-8\n"));
    files.put(
        "shaped",
        described(
            new TiffBuilder(LITTLE_ENDIAN, true), "{\"shape\": [2, 2, 4, 6], \"axes\": \"ZCYX\"}"));
    TiffBuilder pyramid = new TiffBuilder();
    int half = pyramid.subPage(TiffBuilder.tags(3, 2, 16, Tag.SUBFILE_TYPE, 1), new byte[12]);
    files.put("pyramid", pyramid.page(IMAGE, 0, 0, 0, Tag.SUB_IFDS, half).bytes());
    files.put(
        "webp",
        VendorFiles.webp(Base64.getDecoder().decode(VendorFiles.WEBP.get("lossy with alpha")), 4)
            .bytes());
    files.put("philips", VendorFiles.philips(new byte[4]).bytes());
    files.put(
        "ndpi",
        new NdpiWriter(0)
            .page(NdpiWriter.scan(64, 24, 1, 0), 20, 0)
            .page(NdpiWriter.scan(32, 16, 1, 0), 10, 0)
            .bytes());
    files.put(
        "lsm", new LsmWriter(IMAGE.box().shape(), 16, 0).described().pages(IMAGE).tiff.bytes());
    JpegXrTile tile = JpegXrTile.named("rgb24 0.6");
    files.put(
        "jpeg-xr", TiffCodecsTest.twoTiles(tile.bytes(), tile.shape(), tile.type(), 34934).bytes());
    CodedTile coded = CodedTile.named("htj2k 16x1");
    files.put(
        "htj2k",
        TiffCodecsTest.twoTiles(coded.bytes(), coded.shape(), coded.type(), 34712).bytes());
    files.put(
        "qptiff",
        described(
            new TiffBuilder(),
            "<PerkinElmer-QPI-ImageDescription><ImageType>FullResolution</ImageType>"
                + "<Name>Cy5</Name><Biomarker>CD8</Biomarker><Color>255,0,0</Color>"
                + "<ExposureTime>500</ExposureTime></PerkinElmer-QPI-ImageDescription>"));
    files.put("sis", VendorFiles.olympusSis().bytes());
    files.put("stk", VendorFiles.stk().bytes());
    files.put("composite", VendorFiles.composite("cf=0\nc0=-32768\nc1=1\n", 1, 2, 3, 4).bytes());
    files.put(
        "metaseries",
        VendorFiles.metaSeries(
                "acquisition-time-local", "20240708 14:44:46.693", "Exposure Time", "5 ms")
            .bytes());
    files.put(
        "scanimage",
        VendorFiles.scanImage(
                "hChannels.channelSave = [1;2], hFastZ.enable = true,"
                    + " hFastZ.numDiscardFlybackFrames = 1, hStackManager.numSlices = 2,"
                    + " hStackManager.zs = [0 5]",
                2,
                0,
                6)
            .bytes());
    files.put(
        "sem",
        new TiffBuilder()
            .page(
                IMAGE,
                0,
                0,
                0,
                Tag.ZEISS_SEM,
                "AP_PIXEL_SIZE\nPixel Size = 2 nm",
                Tag.ICC_PROFILE,
                new byte[9])
            .bytes());
    files.put(
        "fei",
        new TiffBuilder()
            .page(
                IMAGE,
                0,
                0,
                0,
                Tag.FEI_HELIOS,
                "[Scan]\nPixelWidth=3e-9\n<PixelSize><X unit=\"m\">1e-9</X></PixelSize>")
            .bytes());
    files.put(
        "channels-last",
        described(
            new TiffBuilder(), "{\"shape\": [4, 4, 6], \"axes\": \"YXC\", \"unit\": \"um\"}"));
    return files;
  }

  /** Writes an NDTiff of two files. */
  public static void writeNdTiff(Path folder) throws IOException {
    VendorFiles.ndTiff(
        folder,
        3,
        List.of("'z':0,'channel':'a'", "'z':1,'channel':'a'", "'position':1", "'position':2"));
  }

  private static byte[] described(TiffBuilder tiff, String description) {
    double[] resolution = {4};
    tiff.page(
        IMAGE,
        0,
        0,
        0,
        Tag.DESCRIPTION,
        description + " ".repeat(24),
        Tag.X_RESOLUTION,
        resolution,
        Tag.ROWS_PER_STRIP,
        4,
        Tag.SAMPLE_FORMAT,
        1,
        Tag.PREDICTOR,
        1,
        Tag.ORIENTATION,
        1);
    return tiff.page(IMAGE, 0, 1, 0).page(IMAGE, 0, 0, 1).page(IMAGE, 0, 1, 1).bytes();
  }

  private static byte[] compressed(String codec, int type, boolean tiled) throws IOException {
    return compressed(Pictures.waves(new BufferedImage(20, 12, type)), codec, tiled ? 16 : 0, 16);
  }

  /** A TIFF that Java's own writer makes, in strips if the tile width is 0. */
  static byte[] compressed(BufferedImage image, String codec, int tileWidth, int tileHeight)
      throws IOException {
    return Pictures.encode(
        image,
        "tiff",
        parameters -> {
          parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
          parameters.setCompressionType(codec);
          if (tileWidth > 0) {
            parameters.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
            parameters.setTiling(tileWidth, tileHeight, 0, 0);
          }
        });
  }
}
