package org.ziggurat.format.sample;

import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * A generated image of packed cells, with nuclei in one channel and membranes in the other. Each
 * square of a lattice holds one cell's centre at a random offset, so a voxel can be computed from
 * its position alone.
 */
public final class CellsSample implements Source {
  private static final Coords SHAPE = new Coords(1, 2, 48, 768, 1024);
  private static final Coords BLOCK = new Coords(1, 2, 1, 32, 32);
  private static final double PIXEL_MICROMETRES = 0.25;
  private static final int PIXELS_PER_PLANE = 2;
  private static final int CELL_PIXELS = 96;
  private static final int CAMERA_OFFSET = 100;

  private static final ImageInfo INFO =
      ImageInfo.of("cells", SHAPE, VoxelType.UINT16)
          .withCalibration(
              Calibration.micrometres(
                  PIXELS_PER_PLANE * PIXEL_MICROMETRES, PIXEL_MICROMETRES, PIXEL_MICROMETRES))
          .withChannels(
              List.of(new Channel("Nuclei", 0x00C8FF), new Channel("Membranes", 0xFF40C0)));

  private record Seed(double z, double y, double x, double radius, double brightness) {}

  @Override
  public ImageInfo info() {
    return INFO;
  }

  @Override
  public Layout layout() {
    return Layout.of(BLOCK, INFO.bytes(), 0);
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return into -> {
      for (Coords index : into.box().cells(BLOCK).positions()) {
        draw(Box.cell(index, BLOCK).intersect(into.box()), into);
        meter.add(1, BLOCK.volume() * INFO.type().bytes());
      }
    };
  }

  /** Draws part of one block, which lies within one square of the lattice. */
  private static void draw(Box part, Block into) {
    Coords min = part.min();
    Seed[] seeds = new Seed[9];
    for (int i = 0; i < seeds.length; i++) {
      seeds[i] = seed(min.y() / CELL_PIXELS + i / 3 - 1, min.x() / CELL_PIXELS + i % 3 - 1);
    }
    long channelStride = into.box().volume() / into.box().shape().c();
    double z = (double) min.z() * PIXELS_PER_PLANE;
    for (long y = min.y(); y < part.max().y(); y++) {
      long row = into.offsetOf(min.with(Axis.Y, y)) / INFO.type().bytes() - min.x();
      for (long x = min.x(); x < part.max().x(); x++) {
        Seed own = seeds[0];
        double nearest = Double.MAX_VALUE;
        double second = Double.MAX_VALUE;
        for (Seed seed : seeds) {
          double distance =
              square(z - seed.z) + square((double) y - seed.y) + square((double) x - seed.x);
          second = Math.min(second, Math.max(nearest, distance));
          if (distance < nearest) {
            nearest = distance;
            own = seed;
          }
        }
        nearest = Math.sqrt(nearest);
        for (long c = min.c(); c < part.max().c(); c++) {
          double signal = c == 0 ? nucleus(own, nearest) : membrane(Math.sqrt(second) - nearest);
          double noise = (random(min.z() * 2 + c, y, x) - 0.5) * 6 * Math.sqrt(signal + 4);
          long value = Math.round(CAMERA_OFFSET + signal + noise);
          INFO.type().setBits(into.voxels(), row + x + (c - min.c()) * channelStride, value);
        }
      }
    }
  }

  private static double nucleus(Seed seed, double distance) {
    double inside = Math.clamp((seed.radius - distance) / 4, 0, 1);
    return seed.brightness * inside * (0.6 + 0.4 * distance / seed.radius);
  }

  private static double membrane(double distanceFromBorder) {
    return 40 + 1500 / (1 + square(distanceFromBorder / 3));
  }

  private static Seed seed(long row, long column) {
    return new Seed(
        ((double) SHAPE.z() * PIXELS_PER_PLANE) * (0.35 + 0.3 * random(-1, row, column)),
        CELL_PIXELS * ((double) row + 0.15 + 0.7 * random(-2, row, column)),
        CELL_PIXELS * ((double) column + 0.15 + 0.7 * random(-3, row, column)),
        22 + 9 * random(-4, row, column),
        1500 + 2000 * random(-5, row, column));
  }

  /** A pseudo-random number from 0 up to 1 that depends only on the arguments. */
  private static double random(long a, long b, long c) {
    long bits = ((a * 4099 + b) * 4099 + c) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
    return (double) ((bits ^ (bits >>> 32)) >>> 11) * 0x1p-53;
  }

  private static double square(double value) {
    return value * value;
  }
}
