package org.ziggurat.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Jars that are recognised as a plug-in, though they hold no code. */
public final class PluginJars {
  public static final String API = "loci/formats/ImageReader.class";
  public static final String VENDOR_READER = "loci/formats/in/ZeissCZIReader.class";

  private PluginJars() {}

  /** Stands for {@code bioformats_package.jar}. */
  public static Path bioFormats(Path jar, String version) throws IOException {
    return write(jar, version, API, VENDOR_READER);
  }

  public static Path write(Path jar, String version, String... entries) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, version);
    Files.createDirectories(jar.getParent());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (String entry : entries) {
        out.putNextEntry(new JarEntry(entry));
      }
    }
    return jar;
  }
}
