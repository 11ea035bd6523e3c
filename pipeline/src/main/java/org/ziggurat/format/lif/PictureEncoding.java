package org.ziggurat.format.lif;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.picture.PictureFormat;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.WholeFileEncoding;
import org.ziggurat.format.tiff.TiffFormat;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** A plane of an XLEF that is a TIFF, PNG or JPEG file of its own. It decodes to planar samples. */
final class PictureEncoding implements WholeFileEncoding {
  private final long readerBytes;

  /** The other files of an image are taken to cost about as much as this one. */
  PictureEncoding(StoragePath first) {
    readerBytes = 2 * open(first).layout().readerBytes();
  }

  /** These formats' datasets hold nothing open. */
  private static Source open(StoragePath file) {
    try {
      Probe probe = Probe.of(file);
      Dataset dataset = new TiffFormat().open(probe, Settings.DEFAULTS).orElse(null);
      dataset =
          dataset != null
              ? dataset
              : new PictureFormat().open(probe, Settings.DEFAULTS).orElse(null);
      if (dataset == null) {
        throw new ZigguratException(
            file
                + " is a plane of an XLEF, but no TIFF, and no PNG or JPEG on a disk; save the"
                + " project as LIF, or pass --bio-formats.");
      }
      return dataset.series().getFirst().image();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  @Override
  public long decoderBytes(Piece piece) {
    return readerBytes + (piece.place().shape().c() == 1 ? 3 * piece.samples().bytes() : 0);
  }

  @Override
  public Decoder newDecoder(ReadMeter meter) {
    GrowingBuffer colours = new GrowingBuffer();
    return new Decoder() {
      @Override
      public void decode(Piece piece, MemorySegment stored, MemorySegment samples)
          throws DecodeException {
        Source picture = open(piece.file());
        ImageInfo info = picture.info();
        Coords size = piece.place().shape();
        long rows = size.t() * size.z() * size.y();
        long channels = Math.min(3, info.shape().c());
        Coords shape = new Coords(1, channels, 1, rows, size.x());
        if (!info.shape().equals(new Coords(1, info.shape().c(), 1, rows, size.x()))
            || (channels != size.c() && channels != 3)
            || info.type().bytes() != piece.samples().sampleBytes()) {
          throw new DecodeException(
              "it is not the plane of "
                  + size.x()
                  + " x "
                  + rows
                  + " pixels that the project describes");
        }
        long bytes = samples.byteSize();
        MemorySegment all = channels == size.c() ? samples : colours.take(3 * bytes);
        try (Source.Reader reader = picture.newReader(meter)) {
          reader.read(new Block(Box.of(shape), info.type(), all));
        }
        if (channels != size.c()) {
          // A grey plane may be saved as RGB.
          if (all.asSlice(0, 2 * bytes).mismatch(all.asSlice(bytes)) >= 0) {
            throw new DecodeException("it is in colour, where the project describes one channel");
          }
          samples.copyFrom(all.asSlice(0, bytes));
        }
      }

      @Override
      public void close() {
        colours.close();
      }
    };
  }
}
