package org.ziggurat.codec.jpegxr;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.codec.decode.DecodeException;

/** One coded picture, whose rows of macroblocks are read as its components ask for them. */
final class Codestream {
  private final ImageHeader image;
  private final List<PlaneHeader> planes = new ArrayList<>();
  private final List<Component[]> components = new ArrayList<>();
  private final PacketIndex index;

  /** The current row of tiles, each with a decoder for every plane. */
  private final List<List<TileDecoder>> tiles = new ArrayList<>();

  private int tileRow = -1;
  private int rowsRead;

  /** Reads the headers, and sets nothing aside for pixels yet. */
  Codestream(byte[] bytes, int start, int end) throws DecodeException {
    BitReader bits = new BitReader(bytes, start, end);
    image = new ImageHeader(bits);
    PlaneHeader main = new PlaneHeader(bits, image);
    planes.add(main);
    if (image.hasAlpha) {
      PlaneHeader alpha = new PlaneHeader(bits, image);
      if (alpha.chroma != Chroma.NONE || alpha.bands != main.bands) {
        throw ImageHeader.unsupported("whose alpha has other bands than its colours");
      }
      planes.add(alpha);
    }
    index = new PacketIndex(bytes, end, bits, image, main.bands);
  }

  ImageHeader image() {
    return image;
  }

  /** The lines of the main plane, and then of the alpha plane if there is one. Call it once. */
  List<PixelLines> open() throws DecodeException {
    List<PixelLines> lines = new ArrayList<>();
    for (PlaneHeader plane : planes) {
      Component[] own = new Component[plane.chroma.components()];
      for (int i = 0; i < own.length; i++) {
        own[i] = new Component(this, plane, i);
      }
      components.add(own);
      lines.add(new PixelLines(image, plane, own, !lines.isEmpty()));
    }
    return lines;
  }

  /** Makes sure that this row of macroblocks has been read. */
  void readThrough(int row) throws DecodeException {
    for (; rowsRead <= row; rowsRead++) {
      if (rowsRead == image.tileRows[tileRow + 1]) {
        openNextTiles();
      }
      for (Component[] plane : components) {
        for (Component component : plane) {
          component.startRow(rowsRead);
        }
      }
      for (int tile = 0; tile < tiles.size(); tile++) {
        readRow(tiles.get(tile), columnsOf(tile), rowsRead - image.tileRows[tileRow]);
      }
    }
  }

  private static void readRow(List<TileDecoder> planes, int columns, int y) throws DecodeException {
    for (int x = 0; x < columns; x++) {
      for (TileDecoder plane : planes) {
        plane.readMacroblock(x, y);
      }
    }
  }

  private void openNextTiles() throws DecodeException {
    tileRow++;
    tiles.clear();
    int across = image.tileColumns.length - 1;
    for (int tile = 0; tile < across; tile++) {
      Packets packets = index.open(tileRow * across + tile);
      List<TileDecoder> decoders = new ArrayList<>();
      for (int i = 0; i < planes.size(); i++) {
        decoders.add(
            new TileDecoder(
                planes.get(i),
                packets,
                components.get(i),
                image.tileColumns[tile],
                columnsOf(tile)));
      }
      decoders.forEach(TileDecoder::readDcQuantiser);
      decoders.forEach(TileDecoder::readLowpassQuantisers);
      decoders.forEach(TileDecoder::readHighpassQuantisers);
      tiles.add(decoders);
    }
  }

  private int columnsOf(int tile) {
    return image.tileColumns[tile + 1] - image.tileColumns[tile];
  }
}
