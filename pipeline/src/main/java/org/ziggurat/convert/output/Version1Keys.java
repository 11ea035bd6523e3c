package org.ziggurat.convert.output;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.receipt.OwnedKeys;

/**
 * The keys that an unfinished output may hold when its journal does not list them, because that is
 * of version 1 or has lost its head: those of the conversion in hand, and any format's chunks.
 *
 * @param withMetadata whether the output had come as far as its metadata
 */
public record Version1Keys(OwnedKeys planned, boolean withMetadata) implements OwnedKeys {
  private static final String IMAGE = "(\\d+/|\\w+/\\w+/\\d+/)?(labels/[^/]+/)?|images/[^/]+/";

  private static final Pattern CHUNK =
      Pattern.compile(
          "("
              + IMAGE
              + ")\\d+(/c(/\\d+){2,5}|(/\\d+){5})|(images|labels)/[^/]+/\\d+(/\\d+){2,4}"
              + "|((\\d+_[^/]*/)?c\\d+|setup\\d+/timepoint\\d+)/s\\d+(/\\d+){3,4}"
              + "|(\\d+_[^/]*/)?slice(_t\\d+)?(_c\\d+)?_z\\d+\\.tif|pixels|index|companion");

  private static final Pattern METADATA =
      Pattern.compile(
          "(.*/)?(zarr\\.json|\\.z(group|array|attrs)|attributes\\.json)|OME/METADATA\\.ome\\.xml");

  @Override
  public boolean hasFile(String key) {
    return planned.hasFile(key)
        || CHUNK.matcher(key).matches()
        || (withMetadata && METADATA.matcher(key).matches());
  }

  @Override
  @SuppressWarnings("JdkObsolete") // Only hitEnd tells whether a longer key could match.
  public boolean hasFolder(String key) {
    Matcher chunk = CHUNK.matcher(key + "/");
    return planned.hasFolder(key) || chunk.matches() || chunk.hitEnd();
  }
}
