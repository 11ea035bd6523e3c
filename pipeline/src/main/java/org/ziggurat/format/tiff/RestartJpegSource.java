package org.ziggurat.format.tiff;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** An image whose planes along z are each a {@link RestartJpeg}, with tiles of one shape. */
record RestartJpegSource(ImageInfo info, List<RestartJpeg> planes, List<Source> reductions)
    implements Source {

  @Override
  public Layout layout() {
    Coords tile = planes.getFirst().tile;
    long stored = 0;
    long longestTile = 0;
    long reading = 0;
    for (RestartJpeg plane : planes) {
      stored += plane.strip.length();
      longestTile = Math.max(longestTile, plane.longestTile());
      reading = Math.max(reading, RestartTiles.workingBytes(plane));
    }
    long decoding =
        tile.volume() + JpegDecoder.workingBytes(tile.y() * tile.x(), (int) tile.c(), longestTile);
    Coords block = isRemote() ? tile.with(Axis.X, info.shape().x()) : tile;
    return Layout.of(block.min(info.shape()), stored, reading + decoding);
  }

  private boolean isRemote() {
    return planes.getFirst().file.hasHighLatency();
  }

  /** A server's tiles are not offered, since they can be had only a row at a time. */
  @Override
  public Optional<CodedTiles> codedTiles() {
    RestartJpeg first = planes.getFirst();
    return isRemote()
        ? Optional.empty()
        : Optional.of(
            new CodedTiles(
                CodedTiles.Codec.JPEG,
                first.tile,
                first.ycbcr,
                OptionalLong.empty(),
                meter -> new RestartTiles(planes, meter)));
  }

  @Override
  public Source.Reader newReader(ReadMeter meter) {
    RestartJpeg first = planes.getFirst();
    Coords tile = first.tile;
    RestartTiles tiles = new RestartTiles(planes, meter);
    JpegDecoder decoder = new JpegDecoder();
    GrowingBuffer decoded = new GrowingBuffer();
    return Source.Reader.of(
        into -> {
          for (Coords index : into.box().cells(tile).positions()) {
            Box box = Box.cell(index, tile).intersect(info.bounds());
            Coords size = box.shape();
            MemorySegment voxels = decoded.take(tile.volume());
            Canvas canvas =
                new Canvas(
                    voxels, (int) size.x(), (int) size.y(), (int) size.c(), 1, tile.x(), tile.y());
            try {
              decoder.decode(tiles.jpeg(index), first.ycbcr, canvas);
            } catch (DecodeException e) {
              String what =
                  "the JPEG at z " + index.z() + ", y " + box.min().y() + ", x " + box.min().x();
              throw ZigguratException.damaged(
                  first.file, what + " cannot be decoded, as " + e.getMessage(), e);
            }
            new DecodedRegion(box, voxels, size.x(), false).copyTo(into);
          }
        },
        () -> {
          tiles.close();
          decoder.close();
          decoded.close();
        });
  }
}
