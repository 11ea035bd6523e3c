package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.util.Digest;

/** Tells this machine from others that share its storage. */
public final class MachineId {
  /** The {@link #ID} on systems other than Linux. */
  public static final String UNKNOWN = "-";

  /**
   * A digest of the boot, the PID namespace and the user. Processes that share it can look each
   * other up by PID.
   */
  public static final String ID = identify();

  private MachineId() {}

  private static String identify() {
    try {
      return new Digest()
          .add(Files.readString(Path.of("/proc/sys/kernel/random/boot_id")))
          .add(Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString())
          .add(System.getProperty("user.name", ""))
          .toString();
    } catch (IOException | UnsupportedOperationException _) {
      return UNKNOWN;
    }
  }
}
