package org.ziggurat.format.ngff.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.copy.AttachmentCopy;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.UserData;

/** Sentences on what an output in Zarr leaves out of what users have added to a source. */
public final class UserDataLoss {
  private UserDataLoss() {}

  /** For an OME-Zarr. */
  static List<String> of(Dataset dataset) {
    List<String> notes = new ArrayList<>(onWebServer(dataset));
    if (PlateLayout.of(dataset).isPresent()) {
      return notes;
    }
    UserData root = dataset.group("");
    notes.addAll(ofPlate(dataset));
    if (dataset.series().size() == 1) {
      UserData image = dataset.series().getFirst().image().info().metadata().user();
      Stream<String> attributes =
          root.attributes().keySet().stream()
              .filter(
                  key ->
                      image.attributes().containsKey(key)
                          && !Objects.equals(
                              root.attributes().get(key), image.attributes().get(key)));
      Stream<String> groups =
          root.attachments().stream()
              .map(Attachment::name)
              .filter(
                  name -> image.attachments().stream().anyMatch(own -> own.name().equals(name)));
      Stream.concat(attributes, groups)
          .forEach(
              name ->
                  notes.add(
                      "The source's root and its image both have "
                          + name
                          + "; only the image's is kept."));
    }
    return notes;
  }

  /** For an output that is no plate. */
  public static List<String> ofPlate(Dataset dataset) {
    boolean hasAny =
        dataset.groups().keySet().stream().anyMatch(key -> !key.isEmpty())
            || dataset.group("").sections().keySet().stream()
                .anyMatch(name -> !name.equals(NgffNames.OME));
    return hasAny
        ? List.of(
            "The output is no plate, so what was added to the plate's entry and its wells is left"
                + " out.")
        : List.of();
  }

  public static List<String> onWebServer(Dataset dataset) {
    return dataset.attachments().stream()
        .filter(each -> !AttachmentCopy.isPossible(each))
        .map(
            each ->
                "A web server does not list the files of the source's "
                    + each.name()
                    + ", so they are left out; download the source, or give its s3:// address.")
        .distinct()
        .toList();
  }
}
