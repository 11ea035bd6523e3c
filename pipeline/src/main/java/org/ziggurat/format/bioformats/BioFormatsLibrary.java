package org.ziggurat.format.bioformats;

import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.plugin.Installation;

/** One loaded copy of Bio-Formats. Its upgrade check and its {@code Memoizer} are never called. */
final class BioFormatsLibrary {
  /** Never unloaded: a native codec can belong to only one class loader. */
  private static final Map<List<Path>, BioFormatsLibrary> LOADED = new ConcurrentHashMap<>();

  private final Installation installation;
  private final ClassLoader loader;

  private BioFormatsLibrary(Installation installation) {
    this.installation = installation;
    URL[] jars = installation.jars().stream().map(BioFormatsLibrary::url).toArray(URL[]::new);
    loader = new URLClassLoader("bio-formats", jars, ClassLoader.getPlatformClassLoader());
    BioFormatsLog.capture(loader);
  }

  static BioFormatsLibrary of(Installation installation) {
    return LOADED.computeIfAbsent(installation.jars(), _ -> new BioFormatsLibrary(installation));
  }

  Installation installation() {
    return installation;
  }

  ClassLoader loader() {
    return loader;
  }

  /** The class name of the reader that takes a file; nothing if none does. */
  synchronized Optional<String> readerFor(Path file) {
    Api.Chooser chooser = PluginProxy.of(Api.Chooser.class, create("loci.formats.ImageReader"));
    try {
      return Optional.of(chooser.getReader(file.toString()).getClass().getName());
    } catch (UndeclaredThrowableException e) {
      if (e.getUndeclaredThrowable().getClass().getSimpleName().equals("UnknownFormatException")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** A reader that keeps resolutions apart from series, and fills in OME metadata. */
  Api.Reader newReader(String className, Map<String, String> options) {
    Api.Reader reader = PluginProxy.of(Api.Reader.class, create(className));
    reader.setFlattenedResolutions(false);
    try {
      Class<?> tools = loader.loadClass("loci.formats.MetadataTools");
      reader.setMetadataStore(tools.getMethod("createOMEXMLMetadata").invoke(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("loci.formats.MetadataTools", e);
    }
    options.forEach(reader.getMetadataOptions()::set);
    return reader;
  }

  /** The keys of the options that a reader has, which only a protected method tells. */
  List<String> optionsOf(String className) {
    Object reader = create(className);
    try {
      Method keys =
          loader.loadClass("loci.formats.FormatReader").getDeclaredMethod("getAvailableOptions");
      keys.setAccessible(true);
      return ((List<?>) keys.invoke(reader)).stream().map(String::valueOf).toList();
    } catch (ReflectiveOperationException _) {
      return List.of();
    }
  }

  private Object create(String className) {
    try {
      return loader.loadClass(className).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(className, e);
    }
  }

  private static URL url(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw ZigguratException.unreadable(jar, e);
    }
  }
}
