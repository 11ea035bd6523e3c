package org.ziggurat.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.settings.Options;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.signin.SigninClient;

/** What Amazon's S3 demands, and the server of the other tests does not. */
class BucketPolicyTest extends RemoteFixture {
  private StrictBucket server;

  @BeforeEach
  void start() throws IOException {
    server = new StrictBucket();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void objectLockGetsItsChecksumsFromTheFirstRefusalOn(int first) {
    Bucket bucket = new Bucket("strict", server.settings());
    byte[] bytes = {1, 2, 3};
    try (UploadBody part = new UploadBody(new UploadPool(1 << 20))) {
      part.add(MemorySegment.ofArray(bytes));
      List<Runnable> uploads =
          List.of(
              () -> bucket.fencedBy(() -> {}).write("whole", bytes),
              () -> bucket.writeIf("lease", null, bytes),
              () -> new Multipart(bucket, "part", "id").send(1, part));

      for (int step = 0; step < uploads.size(); step++) {
        uploads.get((first + step) % uploads.size()).run();
      }
    }

    assertThat(server.objects).containsOnlyKeys("whole", "lease", "part");
    assertThat(server.objects.values()).containsOnly(bytes);
    assertThat(server.refusedUploads).hasValue(1);
  }

  @ParameterizedTest
  @CsvSource({"a.zarr,ome-zarr-0.5", "a.zarr,ome-zarr-0.4", "a.n5,n5", "a.tif,ome-tiff"})
  void aBucketThatMayNotBeListedConverts(String name, String format) throws IOException {
    String input = server.add(local(name, "--format=" + format));
    Path output = folder.resolve("out.zarr");

    Job job = new Job(input, output.toString(), server.settings().with(Options.NO_SYNC, true));
    try (Conversion conversion = Conversion.prepare(job)) {
      assertThat(conversion.dataset().notes()).hasSize(name.endsWith(".tif") ? 0 : 1);
      conversion.run();
    }

    Voxels.assertSame(Outputs.read(output), image);
  }

  @Test
  void aRefusedChunkIsNeverBackground() throws IOException {
    String input = server.add(local("a.zarr", "--format=ome-zarr-0.4"));
    assertThat(server.objects.remove("data/a.zarr/0/0/1/0/0/0")).isNotNull();

    assertFails(() -> read(input, server.settings()), "0/0/1/0/0/0", "denied", "listing");
  }

  @Test
  void anAbsentInputAndAnyOutputAreStillDenied() {
    assertFails(() -> read("s3://strict/none.zarr", server.settings()), "denied");
    assertFails(() -> write(image, "s3://strict/out.zarr", server.settings()), "denied");
    assertThat(server.objects).isEmpty();
  }

  /** The SDK looks this module up by name for a profile that {@code aws login} has made. */
  @Test
  void theSignInModuleIsThereWithAllThatItNeeds() throws ClassNotFoundException {
    Class.forName(
        "software.amazon.awssdk.services.signin.auth.LoginProfileCredentialsProviderFactory");

    try (SigninClient client =
        SigninClient.builder()
            .region(Region.US_EAST_1)
            .credentialsProvider(AnonymousCredentialsProvider.create())
            .build()) {
      assertThat(client.serviceName()).isEqualTo("signin");
    }
  }
}
