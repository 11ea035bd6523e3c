package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.decode.WebpDecoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/**
 * An image whose planes are TIFF pages, in one file or in many.
 *
 * @param levels its smaller copies, largest first; if empty, they are looked for in the SubIFDs
 */
record TiffSource(ImageInfo info, PageStack stack, List<PageStack> levels, Layout layout)
    implements Source {
  TiffSource(ImageInfo info, PageStack stack, List<PageStack> levels) {
    this(info, stack, levels, layoutOf(stack));
  }

  TiffSource(ImageInfo info, PageStack stack) {
    this(info, stack, List.of());
  }

  /** If pages have blocks of different sizes, the largest is used. */
  private static Layout layoutOf(PageStack stack) {
    Coords block = Coords.ONES;
    long storedBytes = 0;
    long readerBytes = 0;
    int codecs = 0;
    for (Page page : stack.pages()) {
      PageEncoding encoding = page.encoding();
      int rows = encoding.isRaw() ? 1 : encoding.blockHeight;
      block = block.max(new Coords(1, encoding.blockSamples(), 1, rows, encoding.blockWidth));
      storedBytes += page.storedBytes();
      readerBytes = Math.max(readerBytes, PageReader.workingBytes(page));
      codecs |= 1 << encoding.codec.ordinal();
    }
    Page first = stack.first();
    if ((codecs & (1 << TiffCompression.JPEG_2000.ordinal())) != 0
        && !Jpeg2000Decoder.isAvailable()) {
      throw Jpeg2000Decoder.loadingFailure()
          .orElseGet(
              () ->
                  ZigguratException.unsupported(
                      first.file(), "JPEG 2000 on a system with no OpenJPEG"));
    }
    if ((codecs & (1 << TiffCompression.WEBP.ordinal())) != 0 && !WebpDecoder.isAvailable()) {
      throw ZigguratException.unsupported(
          first.file(), "WebP on a system where libwebp does not load");
    }
    // A reader keeps the buffers of every codec that it has used.
    return Layout.of(block.min(stack.shape()), storedBytes, readerBytes * Integer.bitCount(codecs));
  }

  /**
   * The pages behind an image that a TIFF dialect has built; nothing if it is not made of pages.
   */
  static Optional<TiffSource> behind(Source image) {
    Source stored = image instanceof ReorderedSource reordered ? reordered.stored() : image;
    return stored instanceof TiffSource pages ? Optional.of(pages) : Optional.empty();
  }

  @Override
  public List<Source> reductions() {
    List<Source> reductions = new ArrayList<>();
    for (PageStack level : levels.isEmpty() ? StoredLevels.inSubIfds(stack) : levels) {
      reductions.add(
          new TiffSource(Spacings.downsampled(info, level.shape()), level.with(stack.reading())));
    }
    return List.copyOf(reductions);
  }

  @Override
  public Optional<CodedTiles> codedTiles() {
    return TiffTiles.of(stack);
  }

  @Override
  public Optional<Affine> cameraToStage() {
    Page first = stack.first();
    try (TiffFile file = TiffFile.open(first.file())) {
      return MicroManagerPlanes.cameraToStage(
          file.optionalText(file.ifd(first.ifd()), Tag.MICRO_MANAGER));
    }
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    PageReader pages =
        new PageReader(meter, stack.reading() == PageStack.Reading.WHITE_WHERE_EMPTY);
    Coords pageShape = info.shape().floorDiv(stack.grid());
    return new Reader() {
      @Override
      public void read(Block into) {
        for (Coords index : into.box().cells(pageShape).positions()) {
          Page page = stack.page(stack.grid().indexOf(index));
          if (page == null) {
            into.clear(Box.cell(index, pageShape));
          } else {
            pages.read(page, Box.cell(index, pageShape), into);
            if (stack.reading() == PageStack.Reading.OFFSET_SIGNED) {
              BlockEdits.subtractOffset(into, Box.cell(index, pageShape));
            }
          }
        }
      }

      @Override
      public void close() {
        pages.close();
      }
    };
  }
}
