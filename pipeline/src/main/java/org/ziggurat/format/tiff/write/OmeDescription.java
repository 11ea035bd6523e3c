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
import org.ziggurat.format.ome.OmeElements;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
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

  private static final String CREATOR = "Ziggurat ";
  private static final int ENTRY_BYTES = 20;

  private OmeDescription() {}

  /** The document up to the receipt. */
  static XmlWriter images(Plan plan, Optional<Plate> plate) {
    XmlWriter xml = OmeElements.document();
    plate.ifPresent(layout -> writePlate(xml, layout, plan));
    long firstPage = 0;
    for (int index = 0; index < plan.pyramids().size(); index++) {
      Pyramid pyramid = plan.pyramids().get(index);
      OmeElements.openImage(
          xml, index, pyramid.info(), pyramid.levels().getFirst().chunk().c() > 1);
      xml.empty("TiffData", "IFD", firstPage, "PlaneCount", PageChain.pages(pyramid));
      writePosition(xml, pyramid.info().calibration());
      xml.close().close();
      firstPage += PageChain.pages(pyramid);
    }
    return xml;
  }

  /** Ends a document of {@link #images} with a receipt. */
  static byte[] withReceipt(XmlWriter xml, Object receipt) {
    xml.open("StructuredAnnotations")
        .open("CommentAnnotation", "ID", "Annotation:0", "Namespace", Receipt.XML_NAMESPACE);
    return xml.leaf("Value", new String(Json.write(receipt), UTF_8)).finish();
  }

  private static void writePlate(XmlWriter xml, Plate plate, Plan plan) {
    Map<Integer, Integer> images = new HashMap<>();
    for (int index = 0; index < plan.pyramids().size(); index++) {
      images.putIfAbsent(plan.pyramids().get(index).series(), index);
    }
    xml.open(
        "Plate",
        "ID",
        "Plate:0",
        "Name",
        plate.name(),
        "Rows",
        plate.rows().size(),
        "Columns",
        plate.columns().size());
    int samples = 0;
    for (int number = 0; number < plate.wells().size(); number++) {
      Plate.Well well = plate.wells().get(number);
      xml.open("Well", "ID", "Well:" + number, "Row", well.row(), "Column", well.column());
      for (int field : well.fields()) {
        xml.open("WellSample", "ID", "WellSample:" + samples, "Index", samples++);
        xml.empty("ImageRef", "ID", "Image:" + images.get(field)).close();
      }
      xml.close();
    }
    xml.close();
  }

  private static void writePosition(XmlWriter xml, Calibration voxel) {
    List<Object> position = new ArrayList<>();
    for (Axis axis : Axis.SPATIAL) {
      if (voxel.get(axis).physical() && voxel.get(axis).origin() != 0) {
        position.addAll(
            List.of("Position" + axis, voxel.get(axis).origin(), "Position" + axis + "Unit", "µm"));
      }
    }
    if (!position.isEmpty()) {
      position.addAll(List.of("TheZ", 0, "TheC", 0, "TheT", 0));
      xml.empty("Plane", position.toArray());
    }
  }

  /** Other converters copy annotations into files of their own, so the creator must be us too. */
  static Optional<JsonValue> receiptIn(StoragePath file) throws IOException {
    String text = read(file).xml();
    if (!OmeXml.isOme(text)) {
      return Optional.empty();
    }
    XmlReader xml = XmlReader.of(text, file);
    if (!xml.attribute("Creator").startsWith(CREATOR)) {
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
