package org.ziggurat.app.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaOptionsFileTest {
  @TempDir Path folder;
  private final Properties properties = new Properties();

  private List<String> apply(String text, Charset charset) throws IOException {
    Path file = Files.writeString(folder.resolve(JavaOptionsFile.NAME), text, charset);
    return JavaOptionsFile.apply(file, properties);
  }

  @Test
  void aFileAsNotepadSavesItSetsItsProperties() throws IOException {
    String text =
        "\uFEFF-Dhttps.proxyHost = proxy \r\n\r\n# Ours\r\n-Dstore=\"C:\\new certs\\é.p12\"";
    assertThat(apply(text, StandardCharsets.UTF_8)).isEmpty();
    assertThat(properties)
        .isEqualTo(Map.of("https.proxyHost", "proxy", "store", "C:\\new certs\\é.p12"));
  }

  @Test
  void theCommandLineWinsAndOtherLinesAreNamed() throws IOException {
    properties.put("a", "given");
    assertThat(apply("-Da=file\n-Xmx8g", StandardCharsets.UTF_8))
        .singleElement()
        .asString()
        .contains("Line 2");
    assertThat(properties).isEqualTo(Map.of("a", "given"));
  }

  @Test
  void anotherEncodingIsNamed() throws IOException {
    assertThat(apply("-Da=b", StandardCharsets.UTF_16))
        .singleElement()
        .asString()
        .contains("UTF-8");
    assertThat(properties).isEmpty();
  }
}
