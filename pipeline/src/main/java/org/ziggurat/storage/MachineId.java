package org.ziggurat.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.util.Digest;

/** Tells this machine from others that share its storage. */
public final class MachineId {
  /** The {@link #ID} on a system that does not tell, which is any but Linux. */
  public static final String UNKNOWN = "-";

  /** Names the processes among which this one's number means something. It has no space in it. */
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
