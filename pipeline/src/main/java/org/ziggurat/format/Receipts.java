package org.ziggurat.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.json.Json;
import org.ziggurat.json.JsonValue;

/** What the formats share in keeping a receipt. */
public final class Receipts {
  /** The attribute, or the like, that holds the receipt. */
  public static final String KEY = "ziggurat";

  /** No file of metadata that Ziggurat wrote is larger. */
  public static final int LARGEST_DOCUMENT = 64 << 20;

  private Receipts() {}

  /** A receipt with a member of the format's own. */
  public static Object with(Object receipt, String key, Object value) {
    Map<Object, @Nullable Object> members = new LinkedHashMap<>((Map<?, ?>) receipt);
    members.put(key, value);
    return members;
  }

  /** A JSON file's content; absent if there is no such file, or it is too large to be ours. */
  public static JsonValue document(Path file) throws IOException {
    return Files.isRegularFile(file) && Files.size(file) <= LARGEST_DOCUMENT
        ? Json.read(Files.readAllBytes(file), file)
        : new JsonValue(null, file.toString(), "");
  }

  /** Whether a driver finds a receipt at a path. One that is damaged counts as none. */
  public static boolean areIn(Path path, OutputDriver driver) throws IOException {
    try {
      return !driver.readReceipts(path).isEmpty();
    } catch (ZigguratException _) {
      return false;
    }
  }
}
