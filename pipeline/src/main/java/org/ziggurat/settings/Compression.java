package org.ziggurat.settings;

import java.util.Locale;
import java.util.function.Function;
import org.ziggurat.error.SettingsException;

/** A codec and how hard it tries. It prints as the command line spells it: {@code zstd:3}. */
public record Compression(Codec codec, int level) {
  public static final Compression NONE = Compression.of(Codec.NONE);

  /** The codecs, each with its range of levels. Blosc always shuffles bytes. */
  public enum Codec {
    NONE(0, 0, 0),
    BLOSC_LZ4(1, 5, 9),
    BLOSC_ZSTD(1, 1, 9),
    ZSTD(1, 3, 22),
    /** Deflate, in whichever wrapping the format wants. */
    GZIP(0, 6, 9),
    BZIP2(1, 9, 9),
    LZW(0, 0, 0),
    /** Its level is its quality. */
    JPEG(1, 90, 100);

    private final int lowest;
    private final int usual;
    private final int highest;

    Codec(int lowest, int usual, int highest) {
      this.lowest = lowest;
      this.usual = usual;
      this.highest = highest;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Compression {
    if (level < codec.lowest || level > codec.highest) {
      throw new SettingsException(
          "The codec "
              + codec
              + (codec.highest == 0
                  ? " takes no level."
                  : " takes a level from "
                      + codec.lowest
                      + " to "
                      + codec.highest
                      + ", not "
                      + level
                      + "."));
    }
  }

  /** A codec at its usual level. */
  public static Compression of(Codec codec) {
    return new Compression(codec, codec.usual);
  }

  /** Whether the voxels that come back differ from those that went in. */
  public boolean isLossy() {
    return codec == Codec.JPEG;
  }

  static Syntax<Compression> syntax() {
    Syntax<Codec> codecs = Syntax.choice("CODEC", Codec.values());
    Function<String, Compression> parser =
        text -> {
          String[] parts = text.split(":", 2);
          Codec codec =
              parts[0].strip().equalsIgnoreCase("deflate")
                  ? Codec.GZIP
                  : codecs.parser().apply(parts[0]);
          return parts.length == 1
              ? of(codec)
              : new Compression(codec, Integer.parseInt(parts[1].strip()));
        };
    return Syntax.of("CODEC[:LEVEL]", codecs.expected() + ", with or without :LEVEL", parser)
        .offering(codecs.choices());
  }

  @Override
  public String toString() {
    return codec.highest == 0 ? codec.toString() : codec + ":" + level;
  }
}
