package org.ziggurat.format.tiff.write;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.format.ome.OmeXmlWriter;
import org.ziggurat.image.Plate;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;
import org.ziggurat.util.xml.XmlReader;
import org.ziggurat.util.xml.XmlWriter;

/** The OME-XML in an OME-TIFF's first directory, with the receipt as an annotation. */
final class OmeDescription {

  private static final int ENTRY_BYTES = 20;

  private OmeDescription() {}

  /** The document up to the receipt. */
  static XmlWriter images(Plan plan, Optional<Plate> plate) {
    List<OmeXmlWriter.Pages> pages = new ArrayList<>();
    // Masks are images here too, so a series' image may have another index.
    Map<Integer, Integer> imageOfSeries = new HashMap<>();
    long firstPage = 0;
    for (Pyramid pyramid : plan.pyramids()) {
      imageOfSeries.putIfAbsent(pyramid.series(), pages.size());
      boolean interleaved = pyramid.levels().getFirst().chunk().c() > 1;
      pages.add(new OmeXmlWriter.Pages(firstPage, PageChain.pages(pyramid), interleaved));
      firstPage += PageChain.pages(pyramid);
    }
    return OmeXmlWriter.forTiff(
        plan.pyramids().stream().map(Pyramid::info).toList(),
        plate.map(layout -> layout.renumbered(imageOfSeries)),
        pages);
  }

  /** Ends a document of {@link #images} with a receipt. */
  static byte[] withReceipt(XmlWriter xml, Object receipt) {
    xml.open("CommentAnnotation", "ID", "Annotation:0", "Namespace", Receipt.XML_NAMESPACE);
    return xml.leaf("Value", new String(Json.write(receipt), UTF_8)).finish();
  }

  /** Other converters copy annotations into files of their own, so the creator must be us too. */
  static Optional<JsonValue> receiptIn(StoragePath file) throws IOException {
    String text = read(file).xml();
    if (!OmeXml.isOme(text)) {
      return Optional.empty();
    }
    XmlReader xml = XmlReader.of(text, file);
    if (!xml.attribute("Creator").startsWith(OmeXmlWriter.CREATOR)) {
      return Optional.empty();
    }
    Optional<String> receipt = Optional.empty();
    while (xml.next()) {
      if (xml.attribute("Namespace").equals(Receipt.XML_NAMESPACE)
          && xml.nextChildOf(xml.depth())) {
        xml.nextChildOf(xml.depth());
        receipt = Optional.of(xml.text());
      }
    }
    return receipt.map(json -> Json.read(json.getBytes(UTF_8), file));
  }

  /**
   * A file's document. Ziggurat writes it last, so data after it was added by another program. That
   * is reported as an extra attribute, which verification then finds.
   */
  static byte[] metadataIn(StoragePath file) throws IOException {
    Stored stored = read(file);
    String xml = stored.xml();
    return (stored.endsTheFile() ? xml : xml.replace("<OME ", "<OME DataAfterTheXml=\"\" "))
        .getBytes(UTF_8);
  }

  private record Stored(String xml, boolean endsTheFile) {
    static final Stored NONE = new Stored("", true);
  }

  /** Empty unless the file starts as Ziggurat's do. */
  private static Stored read(StoragePath file) throws IOException {
    try (StoredBytes in = file.open()) {
      byte[] header = Directory.header(true, PageChain.FIRST_OFFSET);
      ByteBuffer head = ByteBuffer.allocate(PageChain.HEAD_BYTES).order(LITTLE_ENDIAN);
      in.read(0, MemorySegment.ofBuffer(head).asSlice(0, Math.min(in.size(), head.capacity())));
      if (!head.slice(0, header.length).equals(ByteBuffer.wrap(header))) {
        return Stored.NONE;
      }
      for (int at = header.length + Long.BYTES;
          at + ENTRY_BYTES <= head.capacity();
          at += ENTRY_BYTES) {
        long length = head.getLong(at + 4);
        long offset = head.getLong(at + 12);
        if (head.getChar(at) == Directory.DESCRIPTION
            && length > 0
            && length <= Json.LARGEST_DOCUMENT
            && offset > 0
            && offset <= in.size() - length) {
          byte[] text = new byte[(int) length];
          in.read(offset, MemorySegment.ofArray(text));
          return new Stored(new String(text, UTF_8), offset + length == in.size());
        }
      }
      return Stored.NONE;
    }
  }
}
