package org.ziggurat.storage;

import java.nio.file.Path;
import org.ziggurat.testing.ReadStoreContract;

class LocalPathTest extends ReadStoreContract {
  @Override
  protected StoragePath publish(Path folder) {
    return StoragePath.of(folder);
  }
}
