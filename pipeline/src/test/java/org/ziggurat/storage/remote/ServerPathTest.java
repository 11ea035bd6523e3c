package org.ziggurat.storage.remote;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.ReadStoreContract;
import org.ziggurat.testing.S3Server;

class ServerPathTest {
  @Nested
  class OnAWebServer extends ReadStoreContract {
    private @Nullable FileServer server;

    @Override
    protected StoragePath publish(Path folder) throws IOException {
      if (server == null) {
        server = new FileServer(folder.resolve("..").normalize());
      }
      return Storage.at(
          new Location(server.url(folder.getFileName().toString())), Settings.DEFAULTS);
    }

    @AfterEach
    void stop() {
      if (server != null) {
        server.close();
      }
    }
  }

  @Nested
  class InABucket extends ReadStoreContract {
    private @Nullable S3Server server;

    @Override
    protected StoragePath publish(Path folder) throws IOException {
      if (server == null) {
        server = S3Server.newFolder();
      }
      return Storage.at(new Location(server.upload(folder)), server.settings());
    }
  }
}
