package org.ziggurat.bench;

import org.ziggurat.settings.Interpolation;
import org.ziggurat.util.json.Json;

/**
 * The fastest round of one interpolation on one device.
 *
 * @param kernelMillis the arithmetic alone: the busiest thread's on the CPU, and by the device's
 *     own clock under OpenCL
 * @param totalMillis from the input in memory to the output in memory, with all transfers
 */
public record AffineTiming(
    Interpolation interpolation, String device, double kernelMillis, double totalMillis) {
  Object toJson() {
    return Json.object(
        "interpolation",
        interpolation.toString(),
        "device",
        device,
        "kernelMillis",
        (double) Math.round(kernelMillis * 100) / 100,
        "totalMillis",
        (double) Math.round(totalMillis * 100) / 100);
  }
}
