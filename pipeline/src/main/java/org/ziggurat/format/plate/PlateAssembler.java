package org.ziggurat.format.plate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.plate.PlaneRecord.Facts;
import org.ziggurat.format.plate.PlaneRecord.Field;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.WellName;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.Wells;
import org.ziggurat.storage.StoragePath;

/** Makes a dataset of an index, with an image for each field. */
final class PlateAssembler {
  /** The last wells of the usual plates, from 96 wells to 3456. */
  private static final List<WellName> USUAL_SIZES =
      Stream.of("H12", "P24", "AF48", "AV72").map(WellName::parse).toList();

  private final PlateIndex index;
  private final PlateIndex.Overview overview;
  private final Settings settings;
  private final PlateGrid grid;
  private final DatasetBuilder builder;

  PlateAssembler(PlateIndex index, Settings settings) {
    this.index = index;
    this.settings = settings;
    overview = index.overview();
    grid = new PlateGrid(index);
    builder = new DatasetBuilder(grid.source(), overview.format());
  }

  Dataset assemble() {
    Map<Field, @Nullable PlaneRecord[]> fields = chosenFields();
    PlateChannels shared = PlateChannels.of(index, grid, builder::note);
    index.notes().forEach(builder::note);
    grid.notes(shared.info().channels()).forEach(builder::note);
    overview.files().forEach(file -> builder.addFile(StoragePath.of(file)));

    List<Facts[]> facts = readFacts(List.copyOf(fields.values()));
    Calibration calibration = withSteps(shared.info().calibration(), facts);
    double start = start(facts);
    StoragePath folder = StoragePath.of(overview.folder()).absolute();
    String name = overview.name().isBlank() ? folder.name() : overview.name();
    fields.forEach(
        (field, planes) -> {
          int series = builder.series().size();
          ImageInfo info =
              placed(shared.info(), calibration, facts.get(series), start)
                  .withName(name + " " + field);
          if (series == 0 && settings.has(Options.KEEP_PRIVATE)) {
            info = info.withMetadata(metadata -> metadata.vendor(index.vendorText()));
          }
          builder.add(new FieldSource(info, shared.layout(), folder, namesOf(planes)));
        });
    builder.setPlate(
        WellName.plate(name, fields.keySet().stream().map(Field::well).toList(), lastWell()));
    return builder.build();
  }

  /** Wells that {@code --wells} leaves out need not be whole, so a partial copy converts. */
  private Map<Field, @Nullable PlaneRecord[]> chosenFields() {
    List<Field> all = grid.fields();
    Limits.checkCount(grid.source(), all.size());
    Optional<Wells> wells = settings.get(Options.WELLS);
    wells.ifPresent(chosen -> chosen.requireOn(all.stream().map(Field::well).toList()));
    Map<Field, @Nullable PlaneRecord[]> fields = new LinkedHashMap<>();
    List<String> missing = new ArrayList<>();
    for (Field field : all) {
      if (wells.isEmpty() || wells.get().contains(field.well())) {
        @Nullable PlaneRecord[] planes = grid.planesOf(field, missing::add);
        if (Stream.of(planes).anyMatch(Objects::nonNull)) {
          fields.put(field, planes);
        }
      }
    }
    if (!missing.isEmpty() && !settings.has(Options.FILL_GAPS)) {
      throw new ZigguratException(
          "%s lacks %s; restore what is missing, choose other --wells, or pass --fill-gaps to go on without it."
              .formatted(overview.folder().toAbsolutePath(), PlateNotes.list(missing)));
    }
    if (!missing.isEmpty()) {
      builder.note(
          "Missing, and read as zeros unless their whole field is left out: "
              + PlateNotes.list(missing)
              + ".");
    }
    return fields;
  }

  private static @Nullable String[] namesOf(@Nullable PlaneRecord[] planes) {
    @Nullable String[] names = new String[planes.length];
    for (int place = 0; place < planes.length; place++) {
      PlaneRecord plane = planes[place];
      names[place] = plane == null ? null : plane.file();
    }
    return names;
  }

  /** Each field's facts by place. The failure that is reported is the earliest field's. */
  private List<Facts[]> readFacts(List<@Nullable PlaneRecord[]> fields) {
    Facts[][] facts = new Facts[fields.size()][];
    Optional<ZigguratException> failure =
        IntStream.range(0, facts.length)
            .parallel()
            .boxed()
            .<ZigguratException>mapMulti(
                (field, failed) -> {
                  try {
                    facts[field] =
                        Stream.of(fields.get(field))
                            .map(plane -> plane == null ? Facts.NONE : index.factsOf(plane))
                            .toArray(Facts[]::new);
                  } catch (ZigguratException e) {
                    failed.accept(e);
                  }
                })
            .findFirst();
    if (failure.isPresent()) {
      throw failure.get();
    }
    return List.of(facts);
  }

  private Calibration withSteps(Calibration pixel, List<Facts[]> facts) {
    Spacing z = PlateSteps.along(Axis.Z, grid.shape(), facts, Facts::z);
    Spacing t = PlateSteps.along(Axis.T, grid.shape(), facts, Facts::scheduled);
    return pixel
        .with(Axis.Z, z)
        .with(
            Axis.T, t.physical() ? t : PlateSteps.along(Axis.T, grid.shape(), facts, Facts::clock));
  }

  /** When the plate's first plane was taken, whichever wells are chosen. */
  private double start(List<Facts[]> facts) {
    return Stream.of(
            index.planes().stream().map(PlaneRecord::facts),
            grid.firstPlanes().stream().map(index::factsOf),
            facts.stream().flatMap(Stream::of))
        .flatMapToDouble(some -> some.mapToDouble(Facts::clock))
        .filter(Double::isFinite)
        .min()
        .orElse(Double.NaN);
  }

  /** A field with its planes' facts, whose origin is the first position that they state. */
  private ImageInfo placed(ImageInfo shared, Calibration calibration, Facts[] facts, double start) {
    PlaneTable.Builder rows = new PlaneTable.Builder();
    for (int place = 0; place < facts.length; place++) {
      Coords at = grid.shape().positionOf(place);
      Facts plane = facts[place];
      double elapsed = Math.rint((plane.clock() - start) * 1000) / 1000;
      double usualExposure =
          shared.channels().get((int) at.c()).optics().get(Optics.Quantity.EXPOSURE);
      boolean takesUsual = Double.isNaN(plane.exposure()) && !plane.equals(Facts.NONE);
      rows.add(at.t(), at.c(), at.z())
          .set(Column.TIME, Double.isNaN(elapsed) ? plane.scheduled() : elapsed)
          .set(Column.EXPOSURE, takesUsual ? usualExposure : plane.exposure())
          .set(Column.POSITION_Z, plane.z())
          .set(Column.POSITION_Y, plane.y())
          .set(Column.POSITION_X, plane.x());
    }
    PlaneTable planes = rows.build();
    Calibration own = calibration;
    for (Axis axis : List.of(Axis.Y, Axis.X)) {
      double origin = planes.stated(Column.position(axis)).findFirst().orElse(Double.NaN);
      own = own.with(axis, Spacings.withOrigin(own.get(axis), origin));
    }
    return shared.withCalibration(own).withMetadata(metadata -> metadata.planes(planes));
  }

  /** The stated size, or else that of the smallest usual plate that holds every well. */
  private WellName lastWell() {
    List<Field> fields = grid.fields();
    return overview.lastWell().row() > 0
        ? overview.lastWell()
        : USUAL_SIZES.stream()
            .filter(
                last ->
                    fields.stream()
                        .map(Field::well)
                        .allMatch(
                            well -> well.row() <= last.row() && well.column() <= last.column()))
            .findFirst()
            .orElse(overview.lastWell());
  }
}
