package org.ziggurat.format.bioformats;

import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.format.kit.PluginLoader;
import org.ziggurat.plugin.Installation;

/** One loaded copy of Bio-Formats. Its upgrade check and its {@code Memoizer} are never called. */
record BioFormatsLibrary(
    Installation installation, ClassLoader loader, Optional<String> logFailure) {
  private static final Map<List<Path>, BioFormatsLibrary> LOADED = new ConcurrentHashMap<>();

  static BioFormatsLibrary of(Installation installation) {
    return LOADED.computeIfAbsent(installation.jars(), _ -> load(installation));
  }

  private static BioFormatsLibrary load(Installation installation) {
    ClassLoader loader = PluginLoader.of(installation);
    return new BioFormatsLibrary(installation, loader, BioFormatsLog.capture(loader));
  }

  /** A warning for the user if undecodable blocks cannot be noticed with this copy. */
  Optional<String> warning(Path file) {
    return logFailure.map(
        reason ->
            ("Ziggurat cannot read the log of the Bio-Formats at %s (%s), so a damaged block of %s"
                    + " would read as zeros without an error; run 'ziggurat plugins install' for a"
                    + " copy that it can check.")
                .formatted(installation.location(), reason, file));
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

  /** The keys of a reader's options; nothing if this version lacks the method that lists them. */
  Optional<List<String>> optionsOf(String className) {
    Object reader = create(className);
    try {
      Method keys =
          loader.loadClass("loci.formats.FormatReader").getDeclaredMethod("getAvailableOptions");
      keys.setAccessible(true);
      return Optional.of(((List<?>) keys.invoke(reader)).stream().map(String::valueOf).toList());
    } catch (ReflectiveOperationException _) {
      return Optional.empty();
    }
  }

  private Object create(String className) {
    try {
      return loader.loadClass(className).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(className, e);
    }
  }
}
