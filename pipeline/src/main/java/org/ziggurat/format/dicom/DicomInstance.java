package org.ziggurat.format.dicom;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.dicom.ElementInput.Head;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.storage.StoragePath;

/**
 * One file that holds pixels.
 *
 * @param hasFrameGroups whether each frame has attributes of its own, as in an enhanced file
 */
record DicomInstance(
    StoragePath path,
    DicomItem header,
    FrameFormat format,
    int frames,
    boolean hasFrameGroups,
    FrameStore store) {

  private static final String DIRECTORY_CLASS = "1.2.840.10008.1.3.10";

  /** Reports, plans and the like all go on past the group where an image's pixels are described. */
  private static final int IMAGE_GROUP = 0x0028;

  private static final Set<String> VIEWS_OF_SLIDE = Set.of("OVERVIEW", "THUMBNAIL", "LOCALIZER");

  /** Nothing for a file that is no image, such as a report. */
  static Optional<DicomInstance> read(StoragePath path) {
    try (DicomParser parser = new DicomParser(path)) {
      Optional<Head> pixels = parser.readHeader();
      DicomItem header = parser.header();
      boolean isImage = pixels.isPresent() || header.has(DicomTag.BITS_ALLOCATED);
      if (isImage && TransferSyntax.of(header).isEmpty()) {
        throw new UnreadVariantException(
            path, "DICOM with " + TransferSyntax.describeOther(header));
      }
      if (pixels.isEmpty()) {
        if (isImage || (parser.lastGroup() <= IMAGE_GROUP && !isDirectory(header))) {
          throw parser.file().damaged("it ends before its pixels");
        }
        return Optional.empty();
      }
      FrameFormat format = FrameFormat.of(path, header, pixels.get().tag());
      int frames = frameCount(path, header);
      FrameStore store = FrameStore.of(parser, pixels.get(), format, frames);
      return Optional.of(
          new DicomInstance(path, header, format, frames, parser.hasFrameGroups(), store));
    }
  }

  private static int frameCount(StoragePath path, DicomItem header) {
    double stated = header.number(DicomTag.NUMBER_OF_FRAMES);
    if (header.has(DicomTag.NUMBER_OF_FRAMES) && !(stated >= 0)) {
      throw ZigguratException.damaged(path, "its number of frames is not a number");
    }
    Limits.checkPieces(path, (long) stated);
    return Math.max(1, (int) stated);
  }

  /** Whether a file is a DICOMDIR, the index of a disc or an export. */
  static boolean isDirectory(DicomItem header) {
    return header.text(DicomTag.STORAGE_CLASS).equals(DIRECTORY_CLASS);
  }

  /** What the files of one series share. */
  static String seriesOf(DicomItem header) {
    return header.text(DicomTag.STUDY_UID) + " " + header.text(DicomTag.SERIES_UID);
  }

  /** Whether its frames are tiles of a larger image. */
  boolean isTiled() {
    return header.has(DicomTag.TOTAL_COLUMNS);
  }

  /** The third value of its image type, which for a slide tells a scan from a photograph. */
  String flavour() {
    return header.text(DicomTag.IMAGE_TYPE, 2);
  }

  /**
   * Whether it can show a slide's label. Some writers store these pictures without tiles. Outside
   * microscopy the other flavours mean something else, such as a CT's scout view.
   */
  boolean isSlidePhotograph() {
    boolean isOfSlide = isTiled() || header.text(DicomTag.MODALITY).equals("SM");
    return flavour().equals("LABEL") || (isOfSlide && VIEWS_OF_SLIDE.contains(flavour()));
  }

  /** What the files that together hold one list of frames share; for any other, its own path. */
  String concatenation() {
    String uid = header.text(DicomTag.CONCATENATION_UID);
    return uid.isEmpty() ? path.toString() : uid;
  }

  /** The index of its first frame in its concatenation. */
  int firstFrame() {
    return header.integer(DicomTag.CONCATENATION_FRAME_OFFSET, 0);
  }

  Piece piece(int frame, Coords corner) {
    return store.piece(frame, Box.at(corner, format.shape()));
  }

  /** Gives each frame's attributes, with the header's for those that it lacks, and its index. */
  void forEachFrame(ObjIntConsumer<DicomItem> action) {
    if (!hasFrameGroups) {
      IntStream.range(0, frames).forEach(frame -> action.accept(header, frame));
      return;
    }
    AtomicInteger count = new AtomicInteger();
    DicomParser.forEachFrame(
        path,
        item -> {
          int frame = count.getAndIncrement();
          if (frame < frames) {
            action.accept(item, frame);
          }
        });
    if (count.get() < frames) {
      throw ZigguratException.damaged(
          path, "it describes " + count + " of its " + frames + " frames");
    }
  }
}
