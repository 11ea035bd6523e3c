package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

class BigDataViewerOutputTest {
  @TempDir Path folder;

  private final Source image = Outputs.random("a", Coords.zyx(2, 4, 4), VoxelType.UINT16, 1);

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"a\tb", "a\nb", "a\rb", " a", "a\\b", "a\u0085&<b"})
  void theXmlNamesItsContainerExactly(String stem) throws Exception {
    Outputs.write(Outputs.dataset(image), folder.resolve(stem + ".h5"));
    Path xml = folder.resolve(stem + ".xml");
    Document document =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(Files.readAllBytes(xml)));
    assertThat(document.getElementsByTagName("hdf5").item(0).getTextContent())
        .isEqualTo(stem + ".h5");
    Voxels.assertSame(Outputs.read(xml), Voxels.readAll(image));
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"a\u0001.h5", "a\u001B.n5", "a\uFFFE.h5"})
  void aNameThatXmlCannotHoldIsRefusedBeforeAnyWork(String name) {
    assertThatThrownBy(
            () ->
                Outputs.write(
                    Outputs.dataset(image), folder.resolve(name), "--preset=bigdataviewer"))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining("XML cannot hold");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"my scan", "a#b?", "a%20b", "50%+1", "a:b", "Zürich [2]", "a\\b"})
  void anN5ContainerIsNamedByAUri(String stem) throws IOException {
    Path container = folder.resolve(stem + ".n5");
    Outputs.write(Outputs.dataset(image), container, "--preset=bigdataviewer");
    Path xml = folder.resolve(stem + ".xml");

    XmlElement loader =
        XmlReader.of(Files.readString(xml), xml)
            .element()
            .child("SequenceDescription")
            .child("ImageLoader");
    assertThat(folder.toUri().resolve(loader.child("n5").text()).getPath())
        .isEqualTo(container.toString());
    Voxels.assertSame(Outputs.read(xml), Voxels.readAll(image));
    assertThat(Outputs.verify(container)).isEmpty();
  }

  @Test
  void aPlainNameOfAnN5ContainerStillVerifies() throws IOException {
    Path container = folder.resolve("my scan.n5");
    Outputs.write(Outputs.dataset(image), container, "--preset=bigdataviewer");

    Outputs.edit(folder.resolve("my scan.xml"), "%20", " ");

    assertThat(Outputs.verify(container)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {135, 200, 254})
  void anHdf5OfManyTimePointsIsReadBackButNotOnceItIsCut(int times) throws IOException {
    Source movie = Outputs.random("a", new Coords(times, 1, 1, 2, 2), VoxelType.UINT16, 1);
    Path file = folder.resolve("a.h5");
    Outputs.write(Outputs.dataset(movie), file);
    Voxels.assertSame(Outputs.read(file), Voxels.readAll(movie));
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
    TestInputs.assertRefused(file, "a.h5", "damaged");
  }
}
