package org.ziggurat.format.nifti;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.volume.DenseSource;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.format.volume.RunEncoding;
import org.ziggurat.format.volume.StoredRun;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** NIfTI and Analyze files. A pair opens from either of its files. */
public final class NiftiFormat implements InputFormat {
  private static final Pattern PAIR = Pattern.compile("(?is)(.+)\\.(hdr|img)(\\.gz|\\.bz2)?");
  private static final int MOST_EXTENSION_BYTES = 16 << 20;

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (input.isFolder()) {
      return Optional.empty();
    }
    String ending = FileNames.uncompressedEnding(input.file().fileName());
    Optional<NiftiHeader> own = NiftiHeader.of(input);
    if (own.isPresent() && own.get().isAttached()) {
      return Optional.of(read(own.get(), input.file(), StoredRun.of(input), settings));
    }
    if (ending.equals("hdr") && own.isPresent()) {
      StoragePath voxels =
          partner(input.file(), "img")
              .orElseThrow(
                  () ->
                      new ZigguratException(
                          "%s is only a header; put %s.img, which holds its voxels, beside it."
                              .formatted(input.file(), FileNames.stem(input.file().fileName()))));
      return Optional.of(read(own.get(), input.file(), voxelsIn(voxels), settings));
    }
    StoragePath other = ending.equals("img") ? partner(input.file(), "hdr").orElse(null) : null;
    if (other != null) {
      Optional<NiftiHeader> header = NiftiHeader.of(Probe.of(other));
      if (header.isPresent() && !header.get().isAttached()) {
        return Optional.of(read(header.get(), other, voxelsIn(input.file()), settings));
      }
    }
    if (ending.equals("nii")) {
      throw ZigguratException.damaged(input.file(), "it does not start with a NIfTI header");
    }
    return Optional.empty();
  }

  /** The other file of a pair. One that is compressed as this one is comes first. */
  private static Optional<StoragePath> partner(StoragePath file, String ending) {
    Matcher name = PAIR.matcher(file.fileName());
    if (!name.matches()) {
      return Optional.empty();
    }
    return Stream.of(Objects.toString(name.group(3), ""), "", ".gz")
        .flatMap(last -> Stream.of(ending + last, ending.toUpperCase(Locale.ROOT) + last))
        .map(endings -> file.resolveSibling(name.group(1) + "." + endings))
        .filter(StoragePath::isRegularFile)
        .findFirst();
  }

  /** Bare voxels may start with any bytes, so only the name tells that they are compressed. */
  private static StoredRun voxelsIn(StoragePath file) {
    return new StoredRun(file, 0, RunEncoding.ofName(file.fileName()), 0, false);
  }

  private static Dataset read(
      NiftiHeader header, StoragePath file, StoredRun voxels, Settings settings) {
    NiftiImage image = NiftiImage.of(header, file);
    ImageInfo info = image.info();
    if (settings.has(Options.KEEP_PRIVATE)) {
      Map<String, String> texts = header.texts();
      if (header.isAttached()) {
        addExtensions(header, voxels, texts);
      }
      info = info.withMetadata(metadata -> metadata.vendor(texts));
    }
    DatasetBuilder builder =
        new DatasetBuilder(file, header.version().title)
            .addFile(file)
            .addFile(voxels.file())
            .add(new DenseSource(info, image.array(), voxels.after(header.voxelOffset())));
    if (header.lengthUnit().isEmpty()) {
      builder.note(
          "The voxel size has no unit in the file, though it is usually millimetres; pass"
              + " --voxel-size to state it.");
    }
    return builder.build();
  }

  /** After a flag, each extension has its whole length, a code, and its content. */
  private static void addExtensions(NiftiHeader header, StoredRun file, Map<String, String> texts) {
    int start = header.version().length;
    int length = (int) Math.min(header.voxelOffset() - start, MOST_EXTENSION_BYTES);
    ByteBuffer bytes = file.after(start).read(length).order(header.bytes().order());
    for (int at = 4, number = 1; bytes.get(0) != 0 && at + 8 <= length; number++) {
      int size = bytes.getInt(at);
      if (size < 8 || size > length - at) {
        break;
      }
      texts.put(
          "extension " + number + ", code " + bytes.getInt(at + 4),
          MetadataText.textOrBase64(HeaderFields.bytes(bytes, at + 8, size - 8)));
      at += size;
    }
  }
}
