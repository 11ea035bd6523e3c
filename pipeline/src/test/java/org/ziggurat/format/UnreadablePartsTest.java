package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.Fixtures;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.OtherJvm;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.TestInputs;

/** No part of an input that is a folder is left out because it cannot be opened. */
@EnabledOnOs(OS.LINUX)
class UnreadablePartsTest {
  @TempDir Path folder;

  /** Prints a line for each input: its number of channels, or why it does not open. */
  static final class Open {
    private Open() {}

    public static void main(String[] inputs) {
      for (String input : inputs) {
        try (Dataset dataset = Ziggurat.open(input)) {
          System.out.println("c=" + dataset.series().getFirst().image().info().shape().c());
        } catch (ZigguratException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  /** An input of the parts Ex_488, Ex_561 and Ex_640, of the kind that its name's ending says. */
  private Path input(String name) throws IOException {
    Path input = folder.resolve(name);
    for (String part : List.of("Ex_488", "Ex_561", "Ex_640")) {
      if (name.endsWith("zarr")) {
        Fixtures.json(input.resolve("zarr.json"), "{'zarr_format': 3, 'node_type': 'group'}");
        save(input.resolve(part));
      } else if (name.endsWith("n5")) {
        Fixtures.json(input.resolve("attributes.json"), "{'n5': '4.0.0'}");
        Fixtures.json(
            input.resolve(part).resolve("attributes.json"),
            "{'dimensions': [2, 2], 'blockSize': [2, 2], 'dataType': 'uint8',"
                + " 'compression': {'type': 'raw'}}");
      } else {
        for (int z = 0; z < 4; z++) {
          slice(input.resolve(part).resolve(z + ".tif"));
        }
      }
    }
    return input;
  }

  private static Path save(Path zarr) {
    Outputs.write(
        Outputs.dataset(Outputs.random("a", Coords.zyx(1, 2, 2), VoxelType.UINT8, 1)),
        zarr.resolveSibling("saved.zarr"));
    assertThat(zarr.resolveSibling("saved.zarr").toFile().renameTo(zarr.toFile())).isTrue();
    return zarr;
  }

  private static void slice(Path file) throws IOException {
    BufferedImage plane = new BufferedImage(3, 2, BufferedImage.TYPE_BYTE_GRAY);
    Fixtures.write(file, Pictures.encode(plane, "tiff", _ -> {}));
  }

  private void replaceByLinkToNothing(Path entry) throws IOException {
    Files.move(entry, folder.resolve("moved " + entry.getFileName()));
    Files.createSymbolicLink(entry, folder.resolve("gone"));
  }

  /** Only a URI can spell bytes that are not UTF-8. */
  private static Path withBytes(Path parent, String escapedName) {
    return Path.of(URI.create(parent.toUri() + escapedName));
  }

  @ParameterizedTest
  @ValueSource(strings = {"slices", "a.zarr", "a.n5"})
  void aPartThatIsALinkToNothingIsNamed(String name) throws IOException {
    Path input = input(name);
    replaceByLinkToNothing(input.resolve("Ex_640"));
    TestInputs.assertRefused(input, "Ex_640", "link");
    replaceByLinkToNothing(input.resolve("Ex_561"));
    replaceByLinkToNothing(input.resolve("Ex_488"));
    TestInputs.assertRefused(input, "Ex_", "link");
  }

  @ParameterizedTest
  @ValueSource(strings = {"slices", "a.zarr", "a.n5"})
  void aPartWhoseNameIsNotUtf8IsNamedButAnotherFileIsHarmless(String name) throws IOException {
    Path input = input(name);
    Files.writeString(withBytes(input, "5%B5m.txt"), "Notes");
    assertThat(TestInputs.open(input).series()).isNotEmpty();
    Files.move(input.resolve("Ex_640"), withBytes(input, "Ex_640%B5"));
    TestInputs.assertRefused(input, "Ex_640", "rename");
  }

  @Test
  void aClosedPartIsNamedButAClosedFolderOfTheSystemsIsNot() throws IOException {
    List<Path> inputs = List.of(input("slices"), input("a.zarr"), input("a.n5"), input("disk"));
    Files.createDirectory(folder.resolve("disk/lost+found"));
    List<Path> closed =
        inputs.stream()
            .map(in -> in.resolve(in.endsWith("disk") ? "lost+found" : "Ex_640"))
            .toList();
    for (Path each : closed) {
      Files.setPosixFilePermissions(each, Set.of());
    }
    List<String> lines = OtherJvm.run(List.of(), Open.class, inputs.toArray()).lines().toList();
    for (Path each : closed) {
      Files.setPosixFilePermissions(each, PosixFilePermissions.fromString("rwx------"));
    }
    assertThat(lines).filteredOn(line -> line.matches(".*Ex_640.*permission.*")).hasSize(3);
    assertThat(lines).endsWith("c=3");
  }

  @Test
  void theLastSliceIsNamedIfItIsALinkToNothingOrItsNameIsNotUtf8() throws IOException {
    Path input = input("slices").resolve("Ex_488");
    Path odd = Files.move(input.resolve("3.tif"), withBytes(input, "3%B5.tif"));
    TestInputs.assertRefused(input, "3\uFFFD.tif", "rename");
    replaceByLinkToNothing(Files.move(odd, input.resolve("3.tif")));
    TestInputs.assertRefused(input, "3.tif");
  }

  @Test
  void aPatternPassesOverOnlyTheFoldersThatItCannotMatch() throws IOException {
    Path input = input("slices");
    replaceByLinkToNothing(input.resolve("Ex_640"));
    assertThat(TestInputs.image(input, "--pattern=Ex_488/{z}").info().shape().z()).isEqualTo(4);
    assertThatThrownBy(() -> TestInputs.open(input, "--pattern=Ex_{c}/{z}"))
        .hasMessageContaining("Ex_640");
  }

  @Test
  void aPreviewDoesNotStandInForTheChannelsBesideIt() throws IOException {
    Path input = input("slices");
    slice(input.resolve("preview.tif"));
    assertThatThrownBy(() -> TestInputs.open(input))
        .isInstanceOf(UnknownFormatException.class)
        .hasMessageContainingAll("preview.tif", "Ex_488", "--pattern");
    assertThat(TestInputs.image(input, "--pattern={c}/*{z}").info().shape().c()).isEqualTo(3);
  }

  @Test
  void labelsOrMetadataThatAreALinkToNothingAreNamed() throws IOException {
    Path image = save(folder.resolve("a.zarr"));
    replaceByLinkToNothing(Files.createDirectory(image.resolve("labels")));
    TestInputs.assertRefused(image, "labels", "link");
    replaceByLinkToNothing(image.resolve("zarr.json"));
    TestInputs.assertRefused(image, "zarr.json", "link");
  }

  @Test
  void aListedLabelImageMustBeThereUnlessGapsAreAllowed() {
    Path image = save(folder.resolve("a.zarr"));
    Fixtures.json(
        image.resolve("labels/zarr.json"),
        "{'zarr_format': 3, 'node_type': 'group', 'attributes': {'ome': {'labels': ['cells']}}}");
    TestInputs.assertRefused(image, "cells", "--fill-gaps");
    assertThat(TestInputs.open(image, "--fill-gaps").notes())
        .anyMatch(note -> note.contains("cells"));
  }
}
