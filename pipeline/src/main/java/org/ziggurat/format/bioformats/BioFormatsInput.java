package org.ziggurat.format.bioformats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Dataset;
import org.ziggurat.plugin.Installation;
import org.ziggurat.plugin.MissingPluginException;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Whatever Bio-Formats reads. It is tried last, since starting it takes about a second. */
public final class BioFormatsInput implements InputFormat {
  /** Without this, a cellSens slide whose data folder is missing opens as its own thumbnail. */
  private static final Map<String, String> DEFAULT_OPTIONS =
      Map.of("cellsens.fail_on_missing_ets", "true");

  private final Plugins plugins;

  public BioFormatsInput() {
    this(Plugins.onThisMachine());
  }

  BioFormatsInput(Plugins plugins) {
    this.plugins = plugins;
  }

  /**
   * Whether the built-in readers are skipped. A {@code .fake} file is Bio-Formats' test image,
   * which its name describes.
   */
  public static boolean isForced(Path input, Settings settings) {
    return settings.has(Options.BIO_FORMATS) || input.toString().endsWith(".fake");
  }

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (!input.isLocal()) {
      return Optional.empty();
    }
    boolean forced = isForced(input.path(), settings);
    if (input.isFolder()) {
      if (forced) {
        throw new ZigguratException(
            input.path()
                + " is a folder, but Bio-Formats opens files; name one of the files in it.");
      }
      return Optional.empty();
    }
    Optional<Installation> installed = plugins.find(Plugin.BIO_FORMATS);
    if (installed.isEmpty()) {
      if (forced || VendorFormat.isLikely(input)) {
        throw new MissingPluginException(Plugin.BIO_FORMATS, "Reading " + input.path() + " needs");
      }
      return Optional.empty();
    }
    Optional<Dataset> dataset = open(BioFormatsLibrary.of(installed.get()), input, settings);
    if (dataset.isEmpty() && (forced || VendorFormat.isLikely(input))) {
      throw new ZigguratException(
          "Bio-Formats %s finds no image in %s; the file may be damaged, so copy or export it again."
              .formatted(installed.get().version(), input.path()));
    }
    return dataset;
  }

  /** Opens a file that a built-in reader has recognised, and cannot read. */
  public Dataset openVariant(Probe input, Settings settings, UnreadVariantException variant)
      throws IOException {
    if (!input.isLocal() || input.isFolder()) {
      throw variant;
    }
    Installation installed =
        plugins
            .find(Plugin.BIO_FORMATS)
            .orElseThrow(
                () ->
                    new MissingPluginException(
                        Plugin.BIO_FORMATS, variant.statement() + ", and so needs"));
    return open(BioFormatsLibrary.of(installed), input, settings)
        .orElseThrow(
            () ->
                new ZigguratException(
                    "%s, in which Bio-Formats %s finds no image; export it as OME-TIFF first."
                        .formatted(variant.statement(), installed.version())));
  }

  private static Optional<Dataset> open(BioFormatsLibrary library, Probe input, Settings settings)
      throws IOException {
    Path file = input.path().toAbsolutePath();
    Map<String, String> chosen = new LinkedHashMap<>();
    settings
        .getAll(Options.READER_OPTION)
        .forEach(pair -> chosen.put(pair.getKey(), pair.getValue()));
    Map<String, String> options = new HashMap<>(DEFAULT_OPTIONS);
    options.putAll(chosen);
    Optional<VendorFormat> vendor = VendorFormat.of(input);
    if (vendor.isPresent()) {
      TruncationCheck.refuse(file, vendor.get());
    }

    ReaderThread first = new ReaderThread(library, file);
    Optional<Dataset> dataset = Optional.empty();
    try {
      Optional<String> found =
          first.run(() -> library.readerFor(file)).or(() -> vendor.map(VendorFormat::readerClass));
      if (found.isPresent()) {
        String reader = found.get();
        List<String> notes = new ArrayList<>(library.warning(file).stream().toList());
        if (!chosen.isEmpty()) {
          notes.addAll(check(chosen.keySet(), first.run(() -> library.optionsOf(reader))));
        }
        first.open(reader, options);
        ReaderPool pool =
            new ReaderPool(first, () -> new ReaderThread(library, file).open(reader, options));
        boolean keepsPrivate = settings.has(Options.KEEP_PRIVATE);
        Dataset listed =
            first.call(
                planes ->
                    new SeriesLister(planes.reader(), reader, file, pool, keepsPrivate).list());
        if (vendor.isPresent()) {
          TruncationCheck.refuseAny(
              listed.files().stream().skip(1).flatMap(each -> each.localPath().stream()).toList(),
              vendor.get());
        }
        dataset = Optional.of(listed.plusNotes(notes));
      }
      return dataset;
    } finally {
      if (dataset.isEmpty()) {
        first.close();
      }
    }
  }

  /** Refuses a misspelt option, and gives a note for one that is meant for some other format. */
  private static List<String> check(Set<String> keys, Optional<List<String>> listed) {
    if (listed.isEmpty()) {
      return List.of("This Bio-Formats does not list its reader options, so check their spelling.");
    }
    List<String> known = listed.get();
    List<String> notes = new ArrayList<>();
    for (String key : keys) {
      if (known.contains(key)) {
        continue;
      }
      String prefix = key.substring(0, key.indexOf('.') + 1);
      if (known.stream().anyMatch(each -> each.startsWith(prefix))) {
        throw new SettingsException(
            "There is no reader option "
                + key
                + "; this file's reader has "
                + String.join(", ", known)
                + ".");
      }
      notes.add("The reader option " + key + " is not one of this format's.");
    }
    return notes;
  }
}
