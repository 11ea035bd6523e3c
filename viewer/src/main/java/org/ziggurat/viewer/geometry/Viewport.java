package org.ziggurat.viewer.geometry;

/**
 * Maps a slice to the screen. The image coordinates u (across) and v (down) count full-resolution
 * voxels from the image's corner, so voxel 0 spans 0 to 1.
 *
 * @param width of the screen area, in pixels
 * @param zoom the width of a voxel, in pixels
 * @param aspect a voxel's height over its width
 */
public record Viewport(
    double width, double height, double centreU, double centreV, double zoom, double aspect) {
  public static final Viewport EMPTY = new Viewport(0, 0, 0, 0, 1, 1);

  private static final double LEAST_ZOOM = 1e-7;
  private static final double MOST_ZOOM = 256;

  public double toU(double x) {
    return centreU + (x - width / 2) / zoom;
  }

  public double toV(double y) {
    return centreV + (y - height / 2) / (zoom * aspect);
  }

  public double toX(double u) {
    return width / 2 + (u - centreU) * zoom;
  }

  public double toY(double v) {
    return height / 2 + (v - centreV) * zoom * aspect;
  }

  public Viewport resized(double newWidth, double newHeight) {
    return new Viewport(newWidth, newHeight, centreU, centreV, zoom, aspect);
  }

  /** Shows the whole of a slice, as large as it can be. */
  public Viewport fitting(double columns, double rows, double newAspect) {
    double fit = Math.min(width / columns, height / (rows * newAspect));
    return new Viewport(
        width, height, columns / 2, rows / 2, Math.clamp(fit, LEAST_ZOOM, MOST_ZOOM), newAspect);
  }

  /** Multiplies the zoom, leaving what is at the screen point (x, y) in its place. */
  public Viewport zoomedAbout(double x, double y, double factor) {
    double newZoom = Math.clamp(zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    double u = toU(x) - (x - width / 2) / newZoom;
    double v = toV(y) - (y - height / 2) / (newZoom * aspect);
    return new Viewport(width, height, u, v, newZoom, aspect);
  }

  /** Moves the image by a distance in pixels. */
  public Viewport panned(double dx, double dy) {
    return new Viewport(width, height, toU(width / 2 - dx), toV(height / 2 - dy), zoom, aspect);
  }

  /** Keeps the centre on a slice of this size, so that the image cannot be lost. */
  public Viewport clampedTo(double columns, double rows) {
    return new Viewport(
        width, height, Math.clamp(centreU, 0, columns), Math.clamp(centreV, 0, rows), zoom, aspect);
  }

  /** The same view, for a screen with this many physical pixels to each logical one. */
  public Viewport scaled(double scale) {
    return new Viewport(width * scale, height * scale, centreU, centreV, zoom * scale, aspect);
  }
}
