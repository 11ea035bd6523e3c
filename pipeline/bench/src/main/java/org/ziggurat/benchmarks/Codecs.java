package org.ziggurat.benchmarks;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.ziggurat.codec.decode.ChunkCodec;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.image.Block;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.util.simd.VectorSwitch;

/** Compresses and expands one chunk of 4 MiB, with the kernels of a long job. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Codecs {
  @Param({"blosc-lz4", "blosc-zstd", "zstd", "gzip:1", "lzw"})
  public String codec;

  private Block chunk;
  private MemorySegment encoded;
  private MemorySegment decoded;
  private Encoder encoder;
  private Decompressor decoder;

  @Setup
  public void prepare() throws DecodeException {
    VectorSwitch.expect(Long.MAX_VALUE);
    Compression compression = Options.COMPRESSION.parse(codec);
    chunk = KernelInputs.lightSheet(KernelInputs.CHUNK, VoxelType.UINT16);
    encoder = new Encoder(compression, VoxelType.UINT16, chunk.voxels().byteSize(), Arena.global());
    decoder =
        switch (compression.codec()) {
          case ZSTD -> Decompressor.zstd();
          case GZIP -> Decompressor.gzip();
          case LZW -> Decompressor.lzw();
          default -> ChunkCodec.BLOSC.newDecompressor();
        };
    MemorySegment once = encode();
    encoded = Arena.global().allocate(once.byteSize()).copyFrom(once);
    decoded = Arena.global().allocate(chunk.voxels().byteSize(), 64);
    if (decode().mismatch(chunk.voxels()) >= 0) {
      throw new IllegalStateException(codec + " does not give back what it was given");
    }
  }

  @Benchmark
  public MemorySegment encode() {
    return encoder.encode(chunk);
  }

  @Benchmark
  public MemorySegment decode() throws DecodeException {
    decoder.decompressExactly(encoded, decoded);
    return decoded;
  }

  @TearDown
  public void close() {
    encoder.close();
    decoder.close();
  }
}
