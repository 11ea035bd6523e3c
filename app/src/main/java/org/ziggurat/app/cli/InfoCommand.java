package org.ziggurat.app.cli;

import static org.ziggurat.app.cli.ConsoleText.field;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.report.JsonText;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Location;
import org.ziggurat.image.MetadataSummary;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;

/** {@code ziggurat info}: what an input holds, found without reading a pixel. */
final class InfoCommand implements Command {
  private static final OptionSyntax JSON = OptionSyntax.flag("--json", "Print JSON.");

  @Override
  public CommandSyntax syntax() {
    return CommandSyntax.of(
        "Describe the images or the table in an input.",
        "INPUT",
        "A file, a folder, a URL or sample:cells.",
        List.of(JSON),
        OptionSyntax.ofSettings(
            option -> option.group() == Option.Group.SOURCE || Options.access().contains(option)));
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    String input = arguments.paths(1, 1).getFirst();
    return TableCommands.orTable(
        input,
        arguments.settings(),
        () -> describeImages(input, arguments, terminal),
        () -> TableCommands.info(input, arguments.settings(), arguments.has(JSON), terminal));
  }

  private static int describeImages(String input, Arguments arguments, Terminal terminal) {
    String shown = new Location(input).toString();
    try (Dataset dataset = Ziggurat.open(input, arguments.settings())) {
      if (arguments.has(JSON)) {
        terminal.out().print(JsonText.object(json -> write(shown, dataset, json)));
      } else {
        terminal.print(text(shown, dataset));
      }
    }
    return ExitStatus.DONE;
  }

  private static String text(String input, Dataset dataset) {
    StringBuilder text =
        new StringBuilder(
            input
                + ": "
                + dataset.format()
                + ", "
                + ConsoleText.count(dataset.series().size(), "image"));
    dataset
        .plate()
        .ifPresent(
            plate -> text.append(" in ").append(ConsoleText.count(plate.wells().size(), "well")));
    text.append('\n');
    for (int index = 0; index < dataset.series().size(); index++) {
      Series series = dataset.series().get(index);
      ImageInfo info = series.image().info();
      text.append("\nSeries ").append(index).append(": ").append(info.name()).append('\n');
      text.append(
          field(
              "shape",
              Axis.ALL.stream()
                  .map(axis -> axis.letter() + "=" + info.shape().get(axis))
                  .collect(Collectors.joining(" "))));
      text.append(
          field("voxels", info.type() + " " + kind(info) + ", " + ByteSize.describe(info.bytes())));
      text.append(field("size z,y,x", ConsoleText.voxelSize(info.calibration())));
      if (info.calibration().t().physical()) {
        text.append(field("interval", ConsoleText.number(info.calibration().t().step()) + " s"));
      }
      text.append(
          field(
              "channels",
              info.channels().stream()
                  .map(channel -> channel.name() + " #" + colour(channel))
                  .collect(Collectors.joining(", "))));
      for (MetadataSummary.Line line : MetadataSummary.of(info)) {
        text.append(field(line.name().toLowerCase(Locale.ROOT), line.value()));
      }
      series.labels().forEach(label -> text.append(field("labels", label.info().name())));
    }
    for (Plate.Acquisition round : dataset.plate().map(Plate::acquisitions).orElse(List.of())) {
      text.append(
          "\nAcquisition %d: %s, %s\n"
              .formatted(
                  round.id(), round.name(), ConsoleText.count(round.fields().size(), "image")));
    }
    dataset.notes().forEach(note -> text.append("\nNote: ").append(note).append('\n'));
    return text.toString();
  }

  private static void write(String input, Dataset dataset, JsonGenerator json) throws IOException {
    json.writeStringField("input", input);
    json.writeStringField("format", dataset.format());
    json.writeBooleanField("plate", dataset.plate().isPresent());
    if (dataset.plate().isPresent()) {
      write(dataset.plate().get(), json);
    }
    json.writeArrayFieldStart("series");
    for (Series series : dataset.series()) {
      json.writeStartObject();
      write(series.image().info(), json);
      json.writeArrayFieldStart("labels");
      for (Source label : series.labels()) {
        json.writeStartObject();
        write(label.info(), json);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeFieldName("notes");
    json.writeArray(dataset.notes().toArray(String[]::new), 0, dataset.notes().size());
  }

  private static void write(Plate plate, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("wells");
    for (Plate.Well well : plate.wells()) {
      json.writeStartObject();
      json.writeStringField("row", plate.rows().get(well.row()));
      json.writeStringField("column", plate.columns().get(well.column()));
      writeSeries(well.fields(), json);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("acquisitions");
    for (Plate.Acquisition round : plate.acquisitions()) {
      json.writeStartObject();
      json.writeNumberField("id", round.id());
      json.writeStringField("name", round.name());
      writeSeries(round.fields(), json);
    }
    json.writeEndArray();
  }

  /** Ends an object with the indices of its images. */
  private static void writeSeries(List<Integer> series, JsonGenerator json) throws IOException {
    json.writeFieldName("series");
    json.writeArray(series.stream().mapToInt(Integer::intValue).toArray(), 0, series.size());
    json.writeEndObject();
  }

  private static void write(ImageInfo info, JsonGenerator json) throws IOException {
    json.writeStringField("name", info.name());
    json.writeStringField("axes", "tczyx");
    json.writeFieldName("shape");
    json.writeArray(info.shape().toList().stream().mapToLong(Long::longValue).toArray(), 0, 5);
    json.writeStringField("dtype", info.type().toString());
    json.writeStringField("kind", kind(info));
    json.writeArrayFieldStart("voxelSizeMicrometres");
    for (Axis axis : Axis.SPATIAL) {
      writeStep(info.calibration().get(axis), json);
    }
    json.writeEndArray();
    json.writeFieldName("intervalSeconds");
    writeStep(info.calibration().t(), json);
    json.writeArrayFieldStart("channels");
    for (Channel channel : info.channels()) {
      json.writeStartObject();
      json.writeStringField("name", channel.name());
      json.writeStringField("color", colour(channel));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeFieldName("metadata");
    json.writeRawValue(Ziggurat.metadataJson(info).indent(4).strip());
  }

  private static void writeStep(Spacing spacing, JsonGenerator json) throws IOException {
    if (spacing.physical()) {
      json.writeNumber(spacing.step());
    } else {
      json.writeNull();
    }
  }

  private static String kind(ImageInfo info) {
    return info.kind().name().toLowerCase(Locale.ROOT);
  }

  private static String colour(Channel channel) {
    return HexFormat.of().withUpperCase().toHexDigits(channel.rgb(), 6);
  }
}
