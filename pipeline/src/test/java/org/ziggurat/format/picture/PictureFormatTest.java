package org.ziggurat.format.picture;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.picture.AnnotatedPictures.chunk;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class PictureFormatTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      ints = {
        BufferedImage.TYPE_BYTE_GRAY, BufferedImage.TYPE_USHORT_GRAY, BufferedImage.TYPE_3BYTE_BGR,
        BufferedImage.TYPE_4BYTE_ABGR, BufferedImage.TYPE_BYTE_BINARY,
            BufferedImage.TYPE_BYTE_INDEXED
      })
  void pngIsExactPlainOrInterlaced(int type) throws IOException {
    for (int mode : new int[] {ImageWriteParam.MODE_DISABLED, ImageWriteParam.MODE_DEFAULT}) {
      for (int width : new int[] {3, 77}) {
        byte[] png =
            Pictures.encode(
                Pictures.waves(new BufferedImage(width, 45, type)),
                "png",
                parameters -> parameters.setProgressiveMode(mode));
        SourceContract.check(TestInputs.image(save(png)), Pictures.decode(png));
      }
    }
  }

  @Test
  void everyPngFilterIsUndone() throws IOException {
    byte[] rows = {0, 10, 20, 1, 5, 5, 2, 1, 1, 3, 1, 1, 4, 1, 1};
    ByteBuffer png =
        ByteBuffer.allocate(200).put(Png.SIGNATURE.getBytes(StandardCharsets.ISO_8859_1));
    chunk(png, "IHDR", ByteBuffer.allocate(13).putInt(2).putInt(5).put((byte) 8).array());
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(rows);
    }
    chunk(png, "IDAT", Arrays.copyOf(packed.toByteArray(), 5));
    chunk(png, "IDAT", Arrays.copyOfRange(packed.toByteArray(), 5, packed.size()));
    chunk(png, "IEND", new byte[0]);
    assertThat(Voxels.readAll(TestInputs.image(save(png.array()))).voxels().toArray(JAVA_BYTE))
        .containsExactly(10, 20, 5, 10, 6, 11, 4, 8, 5, 9);
  }

  /** The sides of the upright picture at which the stored first row and first column lie. */
  @ParameterizedTest
  @CsvSource({
    "1,top,left",
    "2,top,right",
    "3,bottom,right",
    "4,bottom,left",
    "5,left,top",
    "6,right,top",
    "7,right,bottom",
    "8,left,bottom"
  })
  void aPhotographIsUpright(int orientation, String firstRow, String firstColumn)
      throws IOException {
    for (String format : List.of("png", "jpeg")) {
      byte[] plain =
          Pictures.encode(
              Pictures.waves(new BufferedImage(21, 13, BufferedImage.TYPE_3BYTE_BGR)),
              format,
              parameters -> parameters.setProgressiveMode(ImageWriteParam.MODE_DEFAULT));
      Block stored = Voxels.readAll(TestInputs.image(save(plain)));
      Coords shape = orientation < 5 ? new Coords(1, 3, 1, 13, 21) : new Coords(1, 3, 1, 21, 13);
      Block upright = Voxels.zeros(Box.of(shape), VoxelType.UINT8);
      for (Coords at : Box.of(shape).positions()) {
        Map<String, Long> from =
            Map.of(
                "top",
                at.y(),
                "left",
                at.x(),
                "bottom",
                shape.y() - 1 - at.y(),
                "right",
                shape.x() - 1 - at.x());
        upright
            .type()
            .setBits(
                upright.voxels(),
                shape.indexOf(at),
                (long)
                    stored.valueAt(
                        new Coords(0, at.c(), 0, from.get(firstRow), from.get(firstColumn))));
      }
      for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
        SourceContract.check(
            TestInputs.image(
                save(AnnotatedPictures.annotate(plain, orientation, order, new byte[4]))),
            upright);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg"})
  void theProfileIsKeptAndTextOnlyOnRequest(String format) throws IOException {
    byte[] profile = {1, 2, 3, 4, 5};
    Path file = save(AnnotatedPictures.annotate(grey(format), 1, ByteOrder.BIG_ENDIAN, profile));
    assertThat(TestInputs.image(file).info().metadata())
        .isEqualTo(Metadata.NONE.with(m -> m.colourProfile(ColourProfile.of(profile))));
    assertThat(TestInputs.image(file, "--keep-private").info().metadata().vendor())
        .containsEntry("Comment", AnnotatedPictures.COMMENT)
        .containsKey("EXIF");
  }

  @Test
  void aPaletteKeepsItsIndices() throws IOException {
    int[] colours = {0xFF102030, 0xFFFF0000, 0xFF00FF00, 0xFF0000FF};
    IndexColorModel model = new IndexColorModel(2, 4, colours, 0, false, -1, 0);
    BufferedImage image =
        Pictures.waves(new BufferedImage(30, 9, BufferedImage.TYPE_BYTE_BINARY, model));
    Source source = TestInputs.image(save(Pictures.encode(image, "png", _ -> {})));
    SourceContract.check(source, Pictures.voxels(image));
    assertThat(source.info().palette()).containsExactly(0x102030, 0xFF0000, 0x00FF00, 0x0000FF);
  }

  @Test
  void aProgressiveJpegIsRgb() throws IOException {
    BufferedImage image = Pictures.waves(new BufferedImage(64, 48, BufferedImage.TYPE_3BYTE_BGR));
    byte[] jpeg =
        Pictures.encode(
            image,
            "jpeg",
            parameters -> parameters.setProgressiveMode(ImageWriteParam.MODE_DEFAULT));
    Source source = TestInputs.image(save(jpeg));
    SourceContract.check(source, Pictures.decode(jpeg));
    assertThat(source.info().channels()).isEqualTo(Channel.RGB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg"})
  void aCutFileIsRefusedAtOpening(String format) throws IOException {
    byte[] whole = grey(format);
    for (int length = 8; length < whole.length - 8; length += 7) {
      Path cut = save(Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> TestInputs.open(cut))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContaining("picture.dat");
    }
  }

  @Test
  void anyChangedByteOfAPngIsNoticed() throws IOException {
    byte[] whole = grey("png");
    for (int i = 8; i < whole.length - 12; i++) {
      byte[] changed = whole.clone();
      changed[i] ^= 0x10;
      TestInputs.assertRefused(save(changed), "picture.dat");
    }
  }

  private static byte[] grey(String format) throws IOException {
    return Pictures.encode(
        Pictures.waves(new BufferedImage(16, 12, BufferedImage.TYPE_BYTE_GRAY)), format, _ -> {});
  }

  private Path save(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("picture.dat"), bytes);
  }
}
