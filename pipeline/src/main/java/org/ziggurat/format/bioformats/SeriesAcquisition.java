package org.ziggurat.format.bioformats;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.ome.OmeAnnotations;
import org.ziggurat.format.ome.OpticsElement;
import org.ziggurat.format.ome.PlaneReading;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;

/**
 * The optics, planes and folded axes of the reader's current series. Bio-Formats names its getters
 * after OME-XML's elements and attributes, so the same list of attributes serves for both.
 */
final class SeriesAcquisition {
  private final Api.Reader reader;
  private final Api.Metadata metadata;
  private final int series;

  SeriesAcquisition(Api.Reader reader, Api.Metadata metadata, int series) {
    this.reader = reader;
    this.metadata = metadata;
    this.series = series;
  }

  /** An image with these facts. Each of OME's channels has {@code samples} of the image's. */
  ImageInfo addTo(ImageInfo image, int samples) {
    if (series >= metadata.getImageCount()) {
      return image;
    }
    PlaneTable planes = PlaneReading.forSamples(planes(), samples).within(image.shape());
    int channels = metadata.getChannelCount(series);
    return image
        .withCalibration(PlaneReading.complete(image.calibration(), planes, image.shape().t()))
        .withMetadata(
            facts -> facts.optics(ofImage()).planes(planes).modulos(modulos(image.shape())))
        .withChannels(
            (c, channel) ->
                c / samples < channels ? channel.withOptics(ofChannel(c / samples)) : channel);
  }

  private Optics ofImage() {
    int[] instrument = find("Instrument", text("ImageInstrumentRef", series));
    int[] objective = findPart("Objective", text("ObjectiveSettingsID", series));
    if (instrument.length == 0 && count("Instrument") == 1) {
      instrument = new int[] {0};
    }
    // With no reference, an instrument's only objective is the one that was used.
    if (objective.length == 0 && instrument.length > 0 && count("Objective", instrument) == 1) {
      objective = new int[] {instrument[0], 0};
    }
    return read(OpticsElement.MICROSCOPE, "Microscope", instrument)
        .or(read(OpticsElement.OBJECTIVE, "Objective", objective))
        .or(read(OpticsElement.OBJECTIVE_SETTINGS, "ObjectiveSettings", series))
        .or(read(OpticsElement.IMAGING_ENVIRONMENT, "ImagingEnvironment", series));
  }

  private Optics ofChannel(int c) {
    int[] detector = findPart("Detector", text("DetectorSettingsID", series, c));
    String light = text("ChannelLightSourceSettingsID", series, c);
    return read(OpticsElement.CHANNEL, "Channel", series, c)
        .or(read(OpticsElement.LIGHT_SOURCE_SETTINGS, "ChannelLightSourceSettings", series, c))
        .or(
            read(
                OpticsElement.LIGHT_SOURCE_SETTINGS,
                "Laser",
                findPart("LightSource", "Laser", light)))
        .or(read(OpticsElement.DETECTOR_SETTINGS, "DetectorSettings", series, c))
        .or(read(OpticsElement.DETECTOR_SETTINGS, "Detector", detector))
        .or(read(OpticsElement.DETECTOR, "Detector", detector))
        .or(range(OpticsElement.EXCITATION_RANGE, "Excitation", c))
        .or(range(OpticsElement.EMISSION_RANGE, "Emission", c));
  }

  private Optics range(OpticsElement range, String side, int c) {
    String filter = text("LightPath" + side + "FilterRef", series, c, 0);
    int[] set = findPart("FilterSet", text("ChannelFilterSetRef", series, c));
    if (filter.isEmpty() && set.length > 0) {
      filter = text("FilterSet" + side + "FilterRef", set[0], set[1], 0);
    }
    return read(range, "TransmittanceRange", findPart("Filter", filter));
  }

  private PlaneTable planes() {
    PlaneReading planes = new PlaneReading();
    for (int plane = 0; plane < metadata.getPlaneCount(series); plane++) {
      planes.add(
          index(metadata.getPlaneTheT(series, plane)),
          index(metadata.getPlaneTheC(series, plane)),
          index(metadata.getPlaneTheZ(series, plane)));
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        Api.Quantity value =
            switch (column) {
              case TIME -> metadata.getPlaneDeltaT(series, plane);
              case EXPOSURE -> metadata.getPlaneExposureTime(series, plane);
              case POSITION_Z -> metadata.getPlanePositionZ(series, plane);
              case POSITION_Y -> metadata.getPlanePositionY(series, plane);
              case POSITION_X -> metadata.getPlanePositionX(series, plane);
            };
        if (value != null) {
          planes.set(column, value.value().doubleValue(), value.unit().getSymbol());
        }
      }
    }
    return planes.build();
  }

  private static long index(Api.@Nullable Whole index) {
    return index == null ? -1 : index.getValue().longValue();
  }

  private List<Modulo> modulos(Coords shape) {
    List<Modulo> modulos = new ArrayList<>();
    for (Axis axis : List.of(Axis.T, Axis.C, Axis.Z)) {
      Object modulo =
          axis == Axis.T
              ? reader.getModuloT()
              : axis == Axis.C ? reader.getModuloC() : reader.getModuloZ();
      Function<String, String> field =
          name -> Objects.toString(PluginProxy.field(modulo, name), "");
      List<String> labels =
          PluginProxy.field(modulo, "labels") instanceof String[] stated && stated.length > 0
              ? Stream.of(stated).map(String::valueOf).toList()
              : OmeAnnotations.evenLabels(
                  MetadataText.number(field.apply("start")),
                  MetadataText.number(field.apply("step")),
                  MetadataText.number(field.apply("end")),
                  shape.get(axis));
      if (labels.size() > 1 && labels.size() <= shape.get(axis)) {
        String stated = field.apply("type").toLowerCase(Locale.ROOT);
        String type = stated.equals("rotation") ? "angle" : stated.replace("spectra", "lambda");
        boolean isKnown = List.of("angle", "phase", "tile", "lifetime", "lambda").contains(type);
        String description =
            isKnown || type.equals("other") ? field.apply("typeDescription") : stated;
        modulos.add(
            new Modulo(axis, isKnown ? type : "other", description, field.apply("unit"), labels));
      }
    }
    return modulos;
  }

  private Optics read(OpticsElement kind, String element, int... indices) {
    return indices.length == 0
        ? Optics.NONE
        : kind.read(attribute -> text(element + attribute, indices));
  }

  /** The index of the element with an id; none if there is no such element. */
  private int[] find(String element, String id) {
    return IntStream.range(0, id.isEmpty() ? 0 : count(element))
        .filter(index -> id.equals(text(element + "ID", index)))
        .limit(1)
        .toArray();
  }

  private int[] findPart(String element, String id) {
    return findPart(element, element, id);
  }

  /** The indices of an instrument, and of its part with an id; none if there is no such part. */
  private int[] findPart(String counted, String element, String id) {
    for (int instrument = 0; !id.isEmpty() && instrument < count("Instrument"); instrument++) {
      for (int part = 0; part < count(counted, instrument); part++) {
        if (id.equals(text(element + "ID", instrument, part))) {
          return new int[] {instrument, part};
        }
      }
    }
    return new int[0];
  }

  private int count(String element, int... indices) {
    return (int) MetadataText.number(text(element + "Count", indices));
  }

  /** A getter's result as OME-XML would spell it. A name that ends in Unit gives the unit. */
  private String text(String name, int... indices) {
    boolean isUnit = name.endsWith("Unit");
    Object value =
        PluginProxy.get(metadata, isUnit ? name.substring(0, name.length() - 4) : name, indices);
    if (value == null || !value.getClass().getName().startsWith("ome.units.")) {
      return Objects.toString(value, "");
    }
    Api.Quantity quantity = PluginProxy.of(Api.Quantity.class, value);
    return isUnit ? quantity.unit().getSymbol() : quantity.value().toString();
  }
}
