package org.ziggurat.convert.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.CopiedFiles;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.MetadataComparison;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/**
 * The one rule for deleting and replacing: Ziggurat removes only what a receipt or a journal shows
 * that it wrote. Anything else in the way is a refusal that names it.
 */
public final class OverwriteGuard {
  private OverwriteGuard() {}

  /**
   * Throws unless a staged output may take its place.
   *
   * @return the files that it replaces there
   */
  public static Inventory requireReplaceable(Destination destination, OutputRequest request)
      throws IOException {
    if (request.driver().hasSidecar()) {
      requireRoomForSidecar(destination.path());
    }
    if (destination.path().localPath().isPresent()) {
      Permissions.requireChangeable(destination);
    }
    FinishedOutput earlier = earlierOutput(destination, request.driver()).orElse(null);
    if (earlier == null) {
      return Inventory.EMPTY;
    }
    List<String> others = new ArrayList<>();
    try {
      others.addAll(earlier.foreignFiles());
      if (others.isEmpty()) {
        // A value that someone has corrected, or a registration, cannot be told from damage.
        MetadataComparison metadata = earlier.compareMetadata(request.control());
        others.addAll(metadata.additions());
        metadata.changes().forEach(member -> others.add("a changed " + member));
        metadata.damage().stream()
            .filter(clause -> clause.endsWith(CopiedFiles.CHANGED))
            .forEach(clause -> others.add("changes to " + clause.replace(CopiedFiles.CHANGED, "")));
      }
      if (others.isEmpty()) {
        others.addAll(editedMasks(earlier, request.control()));
      }
    } catch (CancelledException e) {
      throw e;
    } catch (ZigguratException e) {
      throw new ZigguratException(
          destination.path()
              + " cannot be read well enough to show that all of it is Ziggurat's, so it is not"
              + " replaced; delete it yourself, or choose another output.",
          e);
    }
    if (!others.isEmpty()) {
      throw holdsForeign(destination.path(), others);
    }
    if (destination.path().localPath().isPresent()) {
      requireUnprotected(earlier);
    }
    return earlier.inventory();
  }

  /** Digests of the receipts that --overwrite allows this run to replace, for its journal. */
  public static List<String> toReplace(Destination destination, OutputRequest request)
      throws IOException {
    return request.settings().has(Options.OVERWRITE)
        ? earlierOutput(destination, request.driver())
            .map(FinishedOutput::receiptDigests)
            .orElse(List.of())
        : List.of();
  }

  /**
   * Throws if an output is in the way that neither this run nor the one that it resumes was told to
   * replace, as when it has been moved there meanwhile.
   */
  public static void requireConsent(
      Destination destination, OutputRequest request, FileJournal journal) throws IOException {
    FinishedOutput earlier =
        request.settings().has(Options.OVERWRITE)
            ? null
            : earlierOutput(destination, request.driver()).orElse(null);
    if (earlier == null) {
      return;
    }
    Set<String> allowed = Set.copyOf(journal.replaces());
    Iterator<String> digests = earlier.receiptDigests().iterator();
    for (JsonValue json : earlier.receipts()) {
      Receipt receipt = Receipt.fromJson(json);
      boolean wasMeant =
          allowed.contains(digests.next()) || (journal.isVersion1() && receipt.version() == 1);
      if (!wasMeant && !request.wrote(receipt)) {
        throw new ZigguratException(
            destination.path()
                + " holds an output that was not there when this conversion began; move it"
                + " elsewhere and use --resume, or add --overwrite too.");
      }
    }
  }

  /** What a staged output would replace; nothing if its place is free. */
  static Optional<FinishedOutput> earlierOutput(Destination destination, OutputDriver driver)
      throws IOException {
    StoragePath path = destination.path();
    if (destination.addition().isEmpty()) {
      if (!destination.isStaged() || Destination.isFree(path)) {
        return Optional.empty();
      }
      return Optional.of(
          FinishedOutput.ifSound(path)
              .filter(found -> !found.isSharedStore())
              .orElseThrow(() -> notAnOutput(path)));
    }
    List<JsonValue> receipts = new ArrayList<>();
    for (String key : destination.addition().get().keys()) {
      StoragePath part = path.resolve(key);
      if (part.exists(NOFOLLOW_LINKS)) {
        // An element that someone copied under another name is not Ziggurat's.
        receipts.add(
            destination
                .addition()
                .get()
                .receiptAt(key)
                .filter(receipt -> driver.partsOf(path, receipt).contains(key))
                .filter(_ -> !part.localPath().map(Files::isSymbolicLink).orElse(false))
                .orElseThrow(() -> notAnOutput(part)));
      }
    }
    return receipts.isEmpty()
        ? Optional.empty()
        : Optional.of(new FinishedOutput(path, driver, receipts));
  }

  /** Throws unless an unfinished output holds only Ziggurat's files, so that it may go or move. */
  public static void requireOnlyOurs(OwnedFiles unfinished) throws IOException {
    List<String> foreign = unfinished.foreign();
    if (!foreign.isEmpty()) {
      throw holdsForeign(unfinished.root(), foreign);
    }
  }

  public static void requireRoomForSidecar(StoragePath path) throws IOException {
    StoragePath sidecar = SidecarXml.of(path);
    // Without its output, no receipt can show what has been added to it.
    if (sidecar.exists(NOFOLLOW_LINKS)
        && !(path.exists() ? SidecarXml.isOurs(path) : SidecarXml.isUntouched(path))) {
      throw new ZigguratException(
          path
              + " needs "
              + sidecar
              + " beside it, but that name is taken by a file which Ziggurat never replaces; choose"
              + " another name.");
    }
  }

  /**
   * Viewers paint straight into a mask's chunks, which keep their names, so their checksums are
   * compared.
   */
  private static List<String> editedMasks(FinishedOutput earlier, JobControl control) {
    List<String> edited = new ArrayList<>();
    List<JsonValue> withMasks =
        earlier.receipts().stream()
            .filter(
                json ->
                    Receipt.fromJson(json).images().stream()
                        .anyMatch(image -> image.label().isPresent()))
            .toList();
    if (withMasks.isEmpty()) {
      return edited;
    }
    try (Dataset stored = InputFormats.openOutput(earlier.path(), Settings.DEFAULTS)) {
      StoredImages images = new StoredImages(earlier, stored);
      for (JsonValue json : withMasks) {
        Iterator<Source> sources = images.of(json).iterator();
        for (Receipt.Image image : Receipt.fromJson(json).images()) {
          Source source = sources.next();
          if (image.label().isPresent()
              && !checksumsOf(source, image, control).equals(image.checksums())) {
            edited.add("changed voxels in the mask " + source.info().name());
          }
        }
      }
    }
    return edited;
  }

  private static List<Checksum> checksumsOf(Source mask, Receipt.Image image, JobControl control) {
    return Stream.concat(Stream.of(mask), mask.reductions().stream())
        .map(level -> checksumOf(level, image.chunk().min(level.info().shape()), control))
        .toList();
  }

  private static Checksum checksumOf(Source source, Coords chunk, JobControl control) {
    Checksum sum = Checksum.EMPTY;
    Box bounds = source.info().bounds();
    VoxelType type = source.info().type();
    try (Arena arena = Arena.ofConfined();
        Source.Reader reader = source.newReader(new ReadMeter())) {
      MemorySegment read = Block.allocate(Box.of(chunk), type, arena).voxels();
      MemorySegment padded = Block.allocate(Box.of(chunk), type, arena).voxels();
      long number = 0;
      for (Coords index : bounds.cells(chunk).positions()) {
        control.checkpoint();
        Block part = new Block(Box.cell(index, chunk).intersect(bounds), type, read);
        reader.read(part);
        MemorySegment zeros = padded.fill((byte) 0).asSlice(0, part.voxels().byteSize());
        if (part.voxels().mismatch(zeros) >= 0) {
          new Block(Box.cell(index, chunk), type, padded).copyFrom(part);
          sum = sum.plus(Checksum.ofChunk(number, padded));
        }
        number++;
      }
    }
    return sum;
  }

  private static void requireUnprotected(FinishedOutput earlier) throws IOException {
    List<Path> found = new ArrayList<>();
    for (OwnedFiles folder : earlier.folders()) {
      folder.firstProtected().ifPresent(found::add);
    }
    for (StoragePath file : List.of(earlier.path(), SidecarXml.of(earlier.path()))) {
      if ((file.equals(earlier.path()) || SidecarXml.isOurs(earlier.path()))
          && Permissions.isProtected(file.onDisk())) {
        found.add(file.onDisk());
      }
    }
    if (!found.isEmpty()) {
      throw new ZigguratException(
          found.getFirst()
              + " is write-protected, so it is not replaced; allow writing to it, or choose another"
              + " output.");
    }
  }

  private static ZigguratException notAnOutput(StoragePath place) {
    return new ZigguratException(
        place
            + " exists, and holds something other than an earlier output, which Ziggurat never"
            + " replaces; choose another name.");
  }

  private static ZigguratException holdsForeign(StoragePath output, List<String> foreign) {
    return new ZigguratException(
        output
            + " holds what Ziggurat did not write, and never replaces: "
            + String.join(", ", foreign.stream().limit(5).toList())
            + "; move that elsewhere, delete the output yourself, or choose another.");
  }
}
