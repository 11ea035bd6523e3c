package org.ziggurat.format.lif;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.lif.LifWriter.document;
import static org.ziggurat.format.lif.LifWriter.frame;
import static org.ziggurat.format.lif.LifWriter.lof;
import static org.ziggurat.testing.TestInputs.assertRefused;
import static org.ziggurat.testing.TestInputs.image;
import static org.ziggurat.testing.TestInputs.open;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class LeicaProjectTest {
  private static final Block IMAGE = Voxels.random(new Coords(1, 3, 2, 6, 8), VoxelType.UINT8, 1);

  @TempDir Path folder;

  private Path save(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  private Path saveList(String name, String kind, String... files) throws IOException {
    String references =
        Stream.of(files)
            .map(file -> "<Reference File='" + file + "'/>")
            .collect(Collectors.joining());
    return save(
        name,
        ("<?xml version='1.0'?>" + document(2, LifWriter.folder("Day 1", kind, references)))
            .getBytes(UTF_16));
  }

  private Path saveImage(LifWriter image, String frames) throws IOException {
    return save(
        "Metadata/" + image.name + ".xlif", document(2, image.element(frames)).getBytes(UTF_8));
  }

  /** Saves one plane of the image as a picture of one band, or of three from the channels given. */
  private void savePicture(String name, int z, int... channels) throws IOException {
    BufferedImage picture =
        new BufferedImage(
            8,
            6,
            channels.length == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
    for (Coords at : Box.of(new Coords(1, channels.length, 1, 6, 8)).positions()) {
      double value = IMAGE.valueAt(new Coords(0, channels[(int) at.c()], z, at.y(), at.x()));
      picture.getRaster().setSample((int) at.x(), (int) at.y(), (int) at.c(), value);
    }
    ImageIO.write(picture, name.endsWith("png") ? "png" : "tiff", folder.resolve(name).toFile());
  }

  @Test
  void aLofHasItsDescriptionLastAndMayLackAnElement() throws IOException {
    LifWriter image = new LifWriter("a", IMAGE, "xyzc");
    byte[] whole = lof(image.memory, document(2, image.element("")));
    SourceContract.check(image(save("one.lof", whole)), IMAGE);
    Source bare = image(save("old.lof", lof(image.memory, image.data())));
    SourceContract.check(bare, IMAGE);
    assertThat(bare.info().name()).isEqualTo("old");
    assertRefused(save("cut.lof", Arrays.copyOf(whole, 200)), "cut.lof", "ends before its pixels");
  }

  @Test
  void anExperimentLeadsThroughFoldersToBlocksInSeveralFiles() throws IOException {
    LifWriter image = new LifWriter("a b", IMAGE, "xycz");
    int half = image.memory.length / 2;
    save("Z0.lof", lof(Arrays.copyOf(image.memory, half), ""));
    Path second = save("z1.lof", lof(Arrays.copyOfRange(image.memory, half, 2 * half), ""));
    saveImage(image, frame("..%5Cz0.LOF", 0, half) + frame("..\\z1.lof", half, half));
    saveList("Metadata/day.xlcf", "Collection", "a%20b.xlif", "day.xlcf");
    Path experiment = saveList("run.xlef", "Experiment", ".%5Cmetadata%5Cday.xlcf");
    assertThat(image(experiment).info().name()).isEqualTo("Day 1/a b");
    SourceContract.check(image(experiment), IMAGE);
    assertThat(open(experiment).files()).hasSize(5);

    Files.delete(second);
    assertRefused(experiment, "run.xlef", "z1.lof", "--fill-gaps");
    assertThat(open(experiment, "--fill-gaps").notes())
        .contains("Missing, and read as zeros: 3 planes.");
  }

  @Test
  void greyPlanesMayBePictures() throws IOException {
    StringBuilder frames = new StringBuilder();
    for (int plane = 0; plane < 6; plane++) {
      String name = plane + (plane == 2 ? ".png" : ".tif");
      int c = plane % 3;
      savePicture(name, plane / 3, plane == 4 ? new int[] {c, c, c} : new int[] {c});
      frames.append(frame("../" + name, 48L * plane, 48));
    }
    Path xlif = saveImage(new LifWriter("a", IMAGE, "xycz"), frames.toString());
    SourceContract.check(image(xlif), IMAGE);
    savePicture("4.tif", 0, 0, 1, 2);
    assertRefused(xlif, "4.tif", "in colour");
  }

  @Test
  void aColourPictureIsRgbThoughTheBlockIsBgr() throws IOException {
    savePicture("0.tif", 0, 0, 1, 2);
    savePicture("1.tif", 1, 0, 1, 2);
    Path xlif =
        saveImage(
            new LifWriter("a", IMAGE, "Cxyz"),
            frame("../0.tif", 0, 144) + frame("../1.tif", 144, 144));
    SourceContract.check(image(xlif), IMAGE);
  }

  @Test
  void aPictureOfSeveralPlanesAndAnAbsolutePathAreRefused() throws IOException {
    savePicture("all.tif", 0, 0);
    LifWriter image = new LifWriter("a", IMAGE, "xycz");
    assertRefused(
        saveImage(image, frame("../all.tif", 0, 288)), "a.xlif", "several planes in all.tif");
    assertRefused(
        saveImage(image, frame(folder.resolve("all.tif").toString(), 0, 48)),
        "a.xlif",
        "outside its project");
  }
}
