package org.ziggurat.format.n5.plugin;

import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.PluginLoader;
import org.ziggurat.plugin.Installation;
import org.ziggurat.plugin.MissingPluginException;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.settings.Compression;

/** One loaded copy of the n5 library, of version 3 or 4. It lists axes with x first. */
public record N5Library(String version, ClassLoader loader) {
  private static final String N5 = "org.janelia.saalfeldlab.n5.";

  private static final Map<List<Path>, N5Library> LOADED = new ConcurrentHashMap<>();

  /** Reflective calls to the library. */
  interface Call<T> {
    T run() throws ReflectiveOperationException;
  }

  /**
   * The copy on this machine.
   *
   * @param need a clause that the plug-in's name can follow, for the error if there is none
   */
  public static N5Library load(String need) {
    Installation found =
        Plugins.onThisMachine()
            .find(Plugin.N5_ZARR)
            .orElseThrow(() -> new MissingPluginException(Plugin.N5_ZARR, need));
    return LOADED.computeIfAbsent(
        found.jars(), _ -> new N5Library(found.version(), PluginLoader.of(found)));
  }

  /** Opens an N5 container, or a Zarr v2 store, for reading. */
  public N5Container read(Path root, boolean zarr) {
    return new N5Container(
        this,
        root,
        call(
            root,
            () ->
                type(zarr ? "zarr.N5ZarrReader" : "N5FSReader")
                    .getConstructor(String.class)
                    .newInstance(root.toAbsolutePath().toString())));
  }

  public N5Container write(Path root, boolean zarr) {
    String path = root.toAbsolutePath().toString();
    return new N5Container(
        this,
        root,
        call(
            root,
            () ->
                zarr
                    ? type("zarr.N5ZarrWriter")
                        .getConstructor(String.class, String.class, boolean.class)
                        .newInstance(path, "/", true)
                    : type("N5FSWriter").getConstructor(String.class).newInstance(path)));
  }

  /** The library's form of a codec, which may need a jar of its own. */
  public Object codec(Compression compression) {
    int level = compression.level();
    return call(
        "the codec " + compression.codec(),
        () ->
            switch (compression.codec()) {
              case NONE -> type("RawCompression").getConstructor().newInstance();
              case GZIP -> withLevel(type("GzipCompression"), level);
              case BZIP2 -> withLevel(type("Bzip2Compression"), level);
              case ZSTD ->
                  withLevel(
                      loader.loadClass("org.janelia.scicomp.n5.zstandard.ZstandardCompression"),
                      level);
              case BLOSC_LZ4 -> blosc("lz4", level);
              case BLOSC_ZSTD -> blosc("zstd", level);
              case LZW, JPEG -> throw new IllegalArgumentException("N5 has no " + compression);
            });
  }

  private static Object withLevel(Class<?> codec, int level) throws ReflectiveOperationException {
    return codec.getConstructor(int.class).newInstance(level);
  }

  /** With byte shuffle, blocks of Blosc's own choice, and one thread. */
  private Object blosc(String codec, int level) throws ReflectiveOperationException {
    return type("blosc.BloscCompression")
        .getConstructor(String.class, int.class, int.class, int.class, int.class)
        .newInstance(codec, level, 1, 0, 1);
  }

  Class<?> type(String name) throws ClassNotFoundException {
    return loader.loadClass(N5 + name);
  }

  /** The library finds its codecs through the thread's class loader. */
  <T> T call(Object subject, Call<T> call) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return call.run();
    } catch (InvocationTargetException e) {
      throw failure(subject, Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException | LinkageError e) {
      throw failure(subject, e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private ZigguratException failure(Object subject, Throwable cause) {
    String reason = cause.toString().lines().findFirst().orElse("");
    return new ZigguratException(
        "The n5 library "
            + version
            + " failed on "
            + subject
            + " ("
            + reason
            + "); check the file, and that the plug-in has the codec's jar and native library.",
        cause);
  }
}
