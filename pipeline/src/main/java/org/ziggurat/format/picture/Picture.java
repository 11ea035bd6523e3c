package org.ziggurat.format.picture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.FileNames;

/** The header of a PNG or JPEG file. */
sealed interface Picture permits Png, Jpeg {
  static boolean isPicture(String head) {
    return head.startsWith(Png.SIGNATURE) || head.startsWith(Jpeg.SIGNATURE);
  }

  /** Reads a file's header, and refuses the file if it is truncated. */
  static Picture open(Probe file, PictureTags tags) throws IOException {
    if (!isPicture(file.head())) {
      throw ZigguratException.damaged(file.path(), "it does not start as a PNG or JPEG file does");
    }
    return file.head().startsWith(Png.SIGNATURE)
        ? Png.open(file.path(), tags)
        : Jpeg.open(file.path(), tags);
  }

  Path file();

  long fileBytes();

  /** As stored. */
  Coords shape();

  Orientation orientation();

  default Coords uprightShape() {
    return orientation().turn(shape());
  }

  VoxelType type();

  /** The most memory that decoding takes. */
  long workingBytes();

  default ImageInfo info() {
    return describe(FileNames.stem(file()), uprightShape(), type());
  }

  static ImageInfo describe(String name, Coords shape, VoxelType type) {
    ImageInfo info = ImageInfo.of(name, shape, type);
    int samples = (int) shape.c();
    List<Channel> channels =
        new ArrayList<>(samples < 3 ? List.of(Channel.unnamed(0, 1)) : Channel.RGB);
    if (samples % 2 == 0) {
      channels.add(new Channel("Alpha", 0xFFFFFF));
    }
    return info.withChannels(channels)
        .withKind(samples < 3 ? ImageInfo.Kind.INTENSITY : ImageInfo.Kind.RGB);
  }
}
