// Matches the CPU's RowMath bit for bit: the same products and sums in the same order.
// The host defines VOXEL, IS_FLOAT, TAPS_Z, TAPS_Y, TAPS_X, X_FIRST, RADIUS, PREFILTER and SPLINE.
#pragma OPENCL FP_CONTRACT OFF

#define JOINED(a, b, c) a##b##c
#define ROUNDED(type) JOINED(convert_, type, _sat_rte)

#if TAPS_Z == 4 || TAPS_Y == 4 || TAPS_X == 4
#define SAMPLE float
#else
#define SAMPLE VOXEL
#endif

int own_index(int plane, int row) {
  return (int)get_global_id(2) * plane + (int)get_global_id(1) * row + (int)get_global_id(0);
}

__kernel void widen(__global const VOXEL* from, __global float* to, int plane, int row, int width,
                    int unused) {
  if (get_global_id(0) < width) {
    int at = own_index(plane, row);
    to[at] = from[at];
  }
}

// The result starts where the halo ended.
__kernel void prefilter(__global const float* from, __global float* to, int plane, int row,
                        int width, int stride) {
  if (get_global_id(0) < width) {
    int at = own_index(plane, row);
    int centre = at + RADIUS * stride;
    float sum = 0;
    for (int distance = RADIUS; distance >= 0; distance--) {
      sum += PREFILTER[distance] * from[centre - distance * stride];
      sum += PREFILTER[distance] * from[centre + distance * stride];
    }
    to[at] = sum;
  }
}

long position(long4 map) {
  return map.s0 * (long)get_global_id(2) + map.s1 * (long)get_global_id(1) +
         map.s2 * (long)get_global_id(0) + map.s3;
}

float weight(long position, int bits, int taps, int tap) {
  float t = (int)(position >> (bits - 24) & 0xFFFFFF) * 0x1p-24f;
  if (taps == 4) {
    return ((SPLINE[tap] * t + SPLINE[4 + tap]) * t + SPLINE[8 + tap]) * t + SPLINE[12 + tap];
  }
  return taps == 1 ? 1 : tap == 0 ? 1 - t : t;
}

float interpolate(__global const SAMPLE* first, int plane, int row, long z, long y, long x,
                  int bits) {
  float columns[TAPS_X] = {0};
  float value = 0;
#pragma unroll
  for (int k = 0; k < TAPS_Z; k++) {
#pragma unroll
    for (int j = 0; j < TAPS_Y; j++) {
      float across = weight(z, bits, TAPS_Z, k) * weight(y, bits, TAPS_Y, j);
      float along = 0;
#pragma unroll
      for (int i = 0; i < TAPS_X; i++) {
        float sample = first[k * plane + j * row + i];
        along += weight(x, bits, TAPS_X, i) * sample;
        columns[i] += across * sample;
      }
      value += across * along;
    }
  }
#if !X_FIRST
  value = 0;
#pragma unroll
  for (int i = 0; i < TAPS_X; i++) {
    value += weight(x, bits, TAPS_X, i) * columns[i];
  }
#endif
  return value;
}

__kernel void resample(__global const SAMPLE* from, __global VOXEL* to, int plane, int row,
                       int width, int bits, long16 map) {
  if (get_global_id(0) >= width) {
    return;
  }
  long z = position(map.s0123);
  long y = position(map.s4567);
  long x = position(map.s89ab);
  __global const SAMPLE* first =
      from + (int)(z >> bits) * plane + (int)(y >> bits) * row + (int)(x >> bits);
  int at = own_index((int)get_global_size(1) * width, width);
#if TAPS_Z * TAPS_Y * TAPS_X == 1
  to[at] = *first;
#elif IS_FLOAT
  float value = interpolate(first, plane, row, z, y, x, bits);
  to[at] = isnan(value) ? as_float(0x7FC00000) : value;
#else
  to[at] = ROUNDED(VOXEL)(interpolate(first, plane, row, z, y, x, bits));
#endif
}
