package org.ziggurat.format.vsi;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.vsi.VsiStack.Role;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * Opens a VSI file, also from one of its ETS files. It leaves one to Bio-Formats if that reader has
 * been given options.
 */
public final class VsiFormat implements InputFormat {
  private static final int DOCUMENT = 2000;
  private static final int STACK = 2001;
  private static final int DOCUMENT_SETTINGS = 2004;

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    boolean isEts = input.head().startsWith(EtsFile.SIGNATURE);
    if ((!isEts && !isVsi(input))
        || settings.getAll(Options.READER_OPTION).stream()
            .anyMatch(option -> option.getKey().startsWith("cellsens."))) {
      return Optional.empty();
    }
    StoragePath path = isEts ? ownerOf(input.file()) : input.file();
    if (path == null || (isEts && !(path.isRegularFile() && isVsi(Probe.of(path))))) {
      throw new ZigguratException(
          input.file()
              + " holds only the tiles of an Olympus VSI file; open that file, with its folder"
              + " beside it.");
    }
    DatasetBuilder builder =
        new DatasetBuilder(path, "Olympus VSI").addFile(path).addFile(input.file());
    builder.setFillGaps(settings.has(Options.FILL_GAPS));
    try (BinaryInput file = new BinaryInput(path, ByteOrder.LITTLE_ENDIAN)) {
      addStacks(
          path, VsiRecord.root(file).child(DOCUMENT), settings.has(Options.KEEP_PRIVATE), builder);
    }
    return Optional.of(builder.build());
  }

  private static boolean isVsi(Probe input) {
    return input.head().startsWith("II*\0")
        && input.head().startsWith(VsiRecord.SET_SIGNATURE, VsiRecord.ROOT_OFFSET);
  }

  /** {@code _name_/stack1/frame_t.ets} belongs to {@code name.vsi}. */
  public static @Nullable StoragePath ownerOf(StoragePath ets) {
    StoragePath stack = ets.absolute().parent();
    StoragePath folder = stack == null ? null : stack.parent();
    if (folder == null || !folder.fileName().matches("_.+_")) {
      return null;
    }
    return folder.resolveSibling(
        folder.fileName().substring(1, folder.fileName().length() - 1) + ".vsi");
  }

  private static void addStacks(
      StoragePath path, VsiRecord document, boolean keepsPrivate, DatasetBuilder builder) {
    Limits.checkCount(path, document.all(STACK).size());
    List<VsiStack> stacks =
        document.all(STACK).stream()
            .map(record -> new VsiStack(path, record))
            .filter(stack -> stack.role() != Role.AID)
            .sorted(Comparator.comparing(VsiStack::role))
            .toList();
    if (stacks.isEmpty()) {
      throw new UnreadVariantException(path, "an Olympus VSI file that lists no stack of pixels");
    }
    Role main = stacks.getFirst().role();
    if (main == Role.LABEL && !keepsPrivate) {
      throw new ZigguratException(
          path + " holds only a slide's label; pass --keep-private to convert it.");
    }
    if (main == Role.OVERVIEW && !keepsPrivate) {
      throw new ZigguratException(
          path
              + " has no scan but its overview, which may show the slide's label; pass"
              + " --keep-private to convert it.");
    }
    VsiImages images = new VsiImages(path, builder);
    for (VsiStack stack : stacks) {
      if (stack.role() != main && !keepsPrivate) {
        String kind = stack.role().name().toLowerCase(Locale.ROOT);
        builder.note("Left out: the slide's " + kind + " picture; --keep-private keeps it.");
        continue;
      }
      Map<String, String> vendor = new LinkedHashMap<>();
      if (keepsPrivate) {
        document.child(DOCUMENT_SETTINGS).listIn(vendor, "Document", 0);
        stack.settings().listIn(vendor, "Stack", 0);
      }
      images.add(stack, vendor);
    }
  }
}
