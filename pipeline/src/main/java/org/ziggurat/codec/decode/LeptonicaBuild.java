package org.ziggurat.codec.decode;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.util.natives.CoffSymbols;
import org.ziggurat.util.natives.NativeFolders;
import org.ziggurat.util.natives.OperatingSystem;

/**
 * Leptonica's library as it is packed for one platform.
 *
 * @param processor {@code x86_64} or {@code arm64}
 */
record LeptonicaBuild(OperatingSystem system, String processor) {
  /** Every function that is called. No other can be looked up, so a test can check them all. */
  static final List<String> FUNCTIONS =
      List.of(
          "jpeg_CreateCompress",
          "jpeg_CreateDecompress",
          "jpeg_destroy_compress",
          "jpeg_destroy_decompress",
          "jpeg_finish_compress",
          "jpeg_finish_decompress",
          "jpeg_mem_dest",
          "jpeg_mem_src",
          "jpeg_mem_term",
          "jpeg_read_header",
          "jpeg_read_scanlines",
          "jpeg_set_defaults",
          "jpeg_set_quality",
          "jpeg_start_compress",
          "jpeg_start_decompress",
          "jpeg_std_error",
          "jpeg_write_scanlines",
          "opj_create_compress",
          "opj_create_decompress",
          "opj_decode",
          "opj_decoder_set_strict_mode",
          "opj_destroy_codec",
          "opj_encode",
          "opj_end_compress",
          "opj_end_decompress",
          "opj_image_create",
          "opj_image_destroy",
          "opj_read_header",
          "opj_set_default_decoder_parameters",
          "opj_set_default_encoder_parameters",
          "opj_setup_decoder",
          "opj_setup_encoder",
          "opj_start_compress",
          "opj_stream_create",
          "opj_stream_destroy",
          "opj_stream_set_read_function",
          "opj_stream_set_seek_function",
          "opj_stream_set_skip_function",
          "opj_stream_set_user_data_length",
          "opj_stream_set_write_function",
          "pixDestroy",
          "pixGetData",
          "pixGetHeight",
          "pixGetWidth",
          "pixReadMemJpeg",
          "pixReadMemWebP",
          "setMsgSeverity");

  static LeptonicaBuild forThisMachine() {
    String processor = System.getProperty("os.arch", "");
    return new LeptonicaBuild(
        OperatingSystem.HERE, processor.replace("amd64", "x86_64").replace("aarch64", "arm64"));
  }

  /** The libraries' resources: Leptonica's comes last, and each after those that it needs. */
  List<String> resources() {
    return switch (system) {
      case WINDOWS ->
          in("windows", "libwinpthread-1.dll", "libgcc_s_seh-1.dll", "libleptonica-6.dll");
      case MACOS -> in("macosx", "libleptonica.6.dylib");
      case LINUX -> in("linux", "libleptonica.so.6");
    };
  }

  private List<String> in(String platform, String... files) {
    String folder = "/org/bytedeco/leptonica/" + platform + "-" + processor + "/";
    return Stream.of(files).map(folder::concat).toList();
  }

  boolean isPacked() {
    return LeptonicaBuild.class.getResource(resources().getLast()) != null;
  }

  /** Unpacks the libraries into a folder, and loads them. */
  SymbolLookup load(Path folder) throws IOException {
    List<String> resources = resources();
    for (String needed : resources.subList(0, resources.size() - 1)) {
      SymbolLookup _ = SymbolLookup.libraryLookup(unpack(needed, folder), Arena.global());
    }
    Path file = unpack(resources.getLast(), folder);
    SymbolLookup exports = SymbolLookup.libraryLookup(file, Arena.global());
    // The Windows build holds libjpeg-turbo and OpenJPEG too, but exports only Leptonica's own.
    SymbolLookup functions =
        system == OperatingSystem.WINDOWS
            ? new CoffSymbols(Files.readAllBytes(file)).lookupIn(exports, "pixDestroy")
            : exports;
    for (String name : FUNCTIONS) {
      if (functions.find(name).isEmpty()) {
        throw new UnsatisfiedLinkError("it lacks the function " + name);
      }
    }
    return functions;
  }

  private static Path unpack(String resource, Path folder) throws IOException {
    return NativeFolders.unpack(LeptonicaBuild.class, resource, folder);
  }
}
