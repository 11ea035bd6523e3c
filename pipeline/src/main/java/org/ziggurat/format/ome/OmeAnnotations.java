package org.ziggurat.format.ome;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Modulo;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;
import org.ziggurat.util.xml.XmlWriter;

/**
 * The {@code StructuredAnnotations} that carry over: OME's modulo axes, and two kinds of Ziggurat's
 * own. Any other is free text, which can identify a patient.
 */
public final class OmeAnnotations {
  private static final String MODULO = "openmicroscopy.org/omero/dimension/modulo";
  private static final String MODULO_SCHEMA =
      "http://www.openmicroscopy.org/Schemas/Additions/2011-09";
  private static final String JSON = "org.ziggurat/metadata";
  private static final String VENDOR = "org.ziggurat/vendor";

  private final Map<String, XmlElement> byId = new HashMap<>();
  private final Object file;

  OmeAnnotations(Object file) {
    this.file = file;
  }

  /** Reads the children of the current element. */
  void read(XmlReader xml) {
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (Set.of(MODULO, JSON, VENDOR).contains(xml.attribute("Namespace"))) {
        byId.put(xml.attribute("ID"), xml.element());
      }
    }
  }

  /** An image with what the annotations of some ids say of it. */
  ImageInfo addTo(ImageInfo image, List<String> ids, Consumer<String> notes) {
    ImageInfo info = image;
    for (String id : ids) {
      XmlElement annotation = byId.getOrDefault(id, XmlElement.ABSENT);
      XmlElement value = annotation.child("Value");
      switch (annotation.attribute("Namespace").strip()) {
        case MODULO -> {
          List<Modulo> modulos = modulos(value.child("Modulo"), image.shape(), notes);
          info = info.withMetadata(metadata -> metadata.modulos(modulos));
        }
        case JSON ->
            info = MetadataJson.apply(Json.read(value.text().getBytes(UTF_8), file), info, notes);
        case VENDOR -> {
          Map<String, String> vendor = new LinkedHashMap<>();
          value.all("M").forEach(entry -> vendor.put(entry.attribute("K"), entry.exactText()));
          info = info.withMetadata(metadata -> metadata.vendor(vendor));
        }
        default -> {}
      }
    }
    return info;
  }

  private List<Modulo> modulos(XmlElement modulo, Coords shape, Consumer<String> notes) {
    List<Modulo> modulos = new ArrayList<>();
    for (Axis axis : List.of(Axis.T, Axis.C, Axis.Z)) {
      XmlElement along = modulo.child("ModuloAlong" + axis);
      List<String> labels = along.all("Label").stream().map(XmlElement::text).toList();
      if (labels.isEmpty()) {
        double step = along.attribute("Step").isEmpty() ? 1 : number(along, "Step");
        labels = evenLabels(number(along, "Start"), step, number(along, "End"), shape.get(axis));
      }
      if (!labels.isEmpty() && labels.size() <= shape.get(axis)) {
        String description = along.attribute("TypeDescription");
        modulos.add(
            new Modulo(
                axis, along.attribute("Type"), description, along.attribute("Unit"), labels));
      } else if (!along.name().isEmpty()) {
        notes.accept(
            file + " folds an axis into " + axis.letter() + " that does not fit; it is left out.");
      }
    }
    return modulos;
  }

  private static double number(XmlElement element, String attribute) {
    return MetadataText.number(element.attribute(attribute).strip());
  }

  /** The values from a start to an end; none if they are invalid or more than {@code most}. */
  public static List<String> evenLabels(double start, double step, double end, long most) {
    double count = Math.floor((end - start) / step + 1e-6) + 1;
    if (!(count >= 1 && count <= Math.min(most, 1 << 20) && Double.isFinite(step))) {
      return List.of();
    }
    return IntStream.range(0, (int) count)
        .mapToObj(
            index ->
                BigDecimal.valueOf(start)
                    .add(BigDecimal.valueOf(step).multiply(BigDecimal.valueOf(index)))
                    .stripTrailingZeros()
                    .toPlainString())
        .toList();
  }

  /**
   * The annotations that an image needs, each as an action that writes it under an id.
   *
   * @param asJson the parts to keep as JSON, since nothing else in the output holds them
   */
  static List<BiConsumer<XmlWriter, String>> of(ImageInfo image, Set<MetadataPart> asJson) {
    List<BiConsumer<XmlWriter, String>> writers = new ArrayList<>();
    Metadata metadata = image.metadata();
    if (!metadata.modulos().isEmpty()) {
      writers.add((xml, id) -> writeModulos(xml, id, metadata.modulos()));
    }
    if (!metadata.vendor().isEmpty()) {
      writers.add(
          (xml, id) -> {
            xml.open("MapAnnotation", "ID", id, "Namespace", VENDOR).open("Value");
            metadata.vendor().forEach((name, text) -> xml.leaf("M", text, "K", name));
            xml.close().close();
          });
    }
    MetadataJson.attribute(image, asJson)
        .ifPresent(
            json ->
                writers.add(
                    (xml, id) ->
                        xml.open("CommentAnnotation", "ID", id, "Namespace", JSON)
                            .leaf("Value", new String(Json.write(json), UTF_8))
                            .close()));
    return writers;
  }

  private static void writeModulos(XmlWriter xml, String id, List<Modulo> modulos) {
    xml.open("XMLAnnotation", "ID", id, "Namespace", MODULO).open("Value");
    // Without a namespace of its own, its labels would be validated as OME's Label shapes.
    xml.open("Modulo", "xmlns", MODULO_SCHEMA, "namespace", MODULO_SCHEMA);
    for (Modulo modulo : modulos) {
      List<Object> attributes = new ArrayList<>(List.of("Type", modulo.type()));
      if (!modulo.description().isEmpty()) {
        attributes.addAll(List.of("TypeDescription", modulo.description()));
      }
      if (!modulo.unit().isEmpty()) {
        attributes.addAll(List.of("Unit", modulo.unit()));
      }
      xml.open("ModuloAlong" + modulo.axis(), attributes.toArray());
      modulo.labels().forEach(label -> xml.leaf("Label", label));
      xml.close();
    }
    xml.close().close().close();
  }
}
