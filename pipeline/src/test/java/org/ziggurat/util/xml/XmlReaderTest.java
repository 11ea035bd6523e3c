package org.ziggurat.util.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ziggurat.error.ZigguratException;

class XmlReaderTest {
  @Test
  void escapedTextComesBackAsItWas() throws IOException {
    String text = " a\tb\r\n\uDBFF\uDFFD<&>\"µ";
    byte[] document = new XmlWriter().leaf("a", text, "b", text).finish();

    XmlElement root = XmlReader.of(new ByteArrayInputStream(document), "a.xml").element();

    assertThat(new String(document, UTF_8)).as("which Bio-Formats needs unescaped").contains("µ");
    assertThat(root.exactText()).isEqualTo(text);
    assertThat(root.attribute("b")).isEqualTo(text);
  }

  @Test
  void aSubtreeIsReadInTheMiddleOfAStream() {
    XmlReader xml =
        XmlReader.of("<r><a><b/></a><c><d>1<![CDATA[<2]]></d><e><d/></e></c><f/></r>", "a.xml");
    xml.nextChildOf(1);
    xml.nextChildOf(1);

    XmlElement tree = xml.element(child -> !child.name().equals("e"));

    assertThat(tree.children()).singleElement().extracting(XmlElement::text).isEqualTo("1<2");
    assertThat(xml.next()).isTrue();
    assertThat(xml.name()).isEqualTo("f");
    assertThat(xml.next()).isFalse();
  }

  @Test
  void aByteOrderMarkAndNamespacesAreIgnored() throws IOException {
    byte[] document = "\uFEFF<p:r xmlns='u' xmlns:p='v' p:a='1' q:b='2'/>".getBytes(UTF_8);

    XmlReader xml = XmlReader.of(new ByteArrayInputStream(document), "a.xml");

    assertThat(xml.name()).isEqualTo("r");
    assertThat(xml.attributes()).isEqualTo(Map.of("a", "1", "b", "2"));
  }

  @Test
  void aControlCharacterInATextBecomesASpace() {
    assertThat(XmlReader.of("<r>a\u0001b</r>", "a.xml").element().text()).isEqualTo("a b");
  }

  @Test
  void whatCannotBeReadIsRefusedByName() {
    assertRefused("", "malformed");
    assertRefused("<r>\n<a></r>", "malformed at line 2");
    assertRefused("<a>".repeat(300) + "</a>".repeat(300), "malformed");
    assertRefused("<!DOCTYPE r [<!ENTITY e 'text'>]><r>&e;</r>", "DTD");
    assertRefused("<r>" + "<a/>".repeat(500_000) + "</r>", "more XML");
  }

  private static void assertRefused(String document, String words) {
    assertThatThrownBy(() -> XmlReader.of(document, "a.xml").element())
        .isInstanceOf(ZigguratException.class)
        .hasMessageContainingAll("a.xml", words);
  }
}
