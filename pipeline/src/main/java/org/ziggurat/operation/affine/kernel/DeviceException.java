package org.ziggurat.operation.affine.kernel;

import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/** A device is missing or has failed. The input and the output are not at fault. */
public final class DeviceException extends ZigguratException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  /** The reason is a clause: "no OpenCL driver is installed". */
  public DeviceException(String reason, @Nullable Throwable cause) {
    super("Cannot transform with OpenCL, because " + reason + "; use --device cpu.", cause);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
