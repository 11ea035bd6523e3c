package org.ziggurat.format.kit;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.plugin.Installation;

/** Loads a plug-in's classes apart from Ziggurat's own, so that their libraries cannot clash. */
public final class PluginLoader {
  private PluginLoader() {}

  /** A new class loader. Keep it for good: a native codec can belong to only one loader. */
  public static ClassLoader of(Installation installation) {
    URL[] jars = installation.jars().stream().map(PluginLoader::url).toArray(URL[]::new);
    return new URLClassLoader(
        installation.plugin().toString(), jars, ClassLoader.getPlatformClassLoader());
  }

  private static URL url(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw ZigguratException.unreadable(jar, e);
    }
  }
}
