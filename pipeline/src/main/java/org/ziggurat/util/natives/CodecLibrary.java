package org.ziggurat.util.natives;

import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Locale;
import org.ziggurat.error.ZigguratException;

/**
 * The native codecs behind Java bindings. Each must be loaded here before its binding is first
 * used: a binding tries only the temporary folder, and stays broken once it has failed.
 */
public enum CodecLibrary {
  ZSTD("zstd"),
  LZ4("LZ4"),
  DEFLATE("deflate");

  private static final String DEFLATE_FOLDER = "jlibdeflate.library.path";

  private final String codec;

  @SuppressWarnings("ImmutableEnumChecker") // A library is loaded once for the whole process.
  private volatile boolean loaded;

  CodecLibrary(String codec) {
    this.codec = codec;
  }

  /**
   * Loads the library, unless that has been done.
   *
   * @throws ZigguratException if it loads from no folder
   */
  public void load() {
    if (!loaded) {
      loadOnce();
    }
  }

  /** As {@link #load}, for a caller that has a decoder in Java to fall back on. */
  public boolean tryToLoad() {
    try {
      load();
      return true;
    } catch (ZigguratException _) {
      return false;
    }
  }

  private synchronized void loadOnce() {
    if (!loaded) {
      switch (this) {
        case ZSTD -> NativeFolders.load(codec, CodecLibrary::loadZstd);
        case LZ4 -> loadLz4();
        case DEFLATE -> loadDeflate();
      }
      loaded = true;
    }
  }

  private static Path loadZstd(Path folder) {
    com.github.luben.zstd.util.Native.load(folder.toFile());
    return folder;
  }

  /**
   * lz4-java has no setting for the folder. If its own attempt fails, which it may repeat, this
   * loads the library from another folder and sets its private flag.
   */
  private void loadLz4() {
    try {
      net.jpountz.util.Native.load();
    } catch (UnsupportedOperationException e) {
      throw new ZigguratException(
          "There is no native library for LZ4 on this system; choose another --compression.", e);
    } catch (LinkageError _) {
      NativeFolders.load(codec, CodecLibrary::loadLz4);
    }
  }

  private static Path loadLz4(Path folder) throws IOException {
    Class<?> binding = net.jpountz.util.Native.class;
    try {
      Method resource = binding.getDeclaredMethod("resourceName");
      Field flag = binding.getDeclaredField("loaded");
      AccessibleObject.setAccessible(new AccessibleObject[] {resource, flag}, true);
      System.load(NativeFolders.unpack(binding, (String) resource.invoke(null), folder).toString());
      flag.setBoolean(null, true);
      return folder;
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      throw new LinkageError("this version of lz4-java loads only from there", e);
    }
  }

  private void loadDeflate() {
    String system =
        switch (OperatingSystem.HERE) {
          case WINDOWS -> "windows";
          case MACOS -> "osx";
          case LINUX -> System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        };
    String processor = System.getProperty("os.arch", "").replace("amd64", "x86_64");
    String resource =
        "/native/" + system + "-" + processor + "/" + System.mapLibraryName("jlibdeflate");
    // Where the user names a build, or none is packed for this system, the binding does the
    // loading.
    if (System.getProperty(DEFLATE_FOLDER) == null
        && LibdeflateDecompressor.class.getResource(resource) != null) {
      NativeFolders.load(codec, folder -> loadDeflate(resource, folder));
    }
  }

  /** Loading the file starts the binding, which must by then know of the folder. */
  private static Path loadDeflate(String resource, Path folder) throws IOException {
    System.setProperty(DEFLATE_FOLDER, folder.toString());
    try {
      System.load(NativeFolders.unpack(LibdeflateDecompressor.class, resource, folder).toString());
      new LibdeflateDecompressor().close();
      return folder;
    } finally {
      System.clearProperty(DEFLATE_FOLDER);
    }
  }
}
