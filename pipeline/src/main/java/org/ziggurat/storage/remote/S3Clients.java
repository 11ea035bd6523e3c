package org.ziggurat.storage.remote;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Timeout;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSupplier;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The SDK's clients. Each is kept, since finding its keys may take a round trip or a program. */
final class S3Clients {
  private static final Map<List<Object>, S3Client> CLIENTS = new ConcurrentHashMap<>();

  private S3Clients() {}

  static S3Client of(Settings settings) {
    Settings access = settings.only(Options.access()::contains);
    try {
      return CLIENTS.computeIfAbsent(List.of(access, Timeout.millis()), _ -> build(access));
    } catch (SdkException | IllegalArgumentException | IllegalStateException _) {
      throw new ZigguratException(
          "The settings for S3 are malformed; check the files in ~/.aws and the AWS_ variables.");
    }
  }

  private static S3Client build(Settings settings) {
    String name =
        settings
            .get(Options.S3_PROFILE)
            .orElseGet(ProfileFileSystemSetting.AWS_PROFILE::getStringValueOrThrow);
    Optional<Profile> profile = ProfileFile.defaultProfileFile().profile(name);
    if (profile.isEmpty() && settings.has(Options.S3_PROFILE)) {
      throw new SettingsException(
          "There is no AWS profile called " + name + "; check --s3-profile and ~/.aws/config.");
    }
    // The SDK's own search ends by asking EC2, which takes seconds anywhere else.
    String region =
        settings
            .get(Options.S3_REGION)
            .or(() -> Optional.ofNullable(System.getProperty("aws.region")))
            .or(() -> variable("AWS_REGION"))
            .or(() -> variable("AWS_DEFAULT_REGION"))
            .or(() -> profile.flatMap(each -> each.property("region")))
            .orElse("us-east-1");
    S3ClientBuilder builder =
        transport(name).region(Region.of(region)).credentialsProvider(keys(settings, name));
    settings.get(Options.S3_ENDPOINT).map(URI::create).ifPresent(builder::endpointOverride);
    boolean isAmazon =
        !settings.has(Options.S3_ENDPOINT)
            && variable("AWS_ENDPOINT_URL_S3")
                .or(() -> variable("AWS_ENDPOINT_URL"))
                .or(() -> profile.flatMap(each -> each.property("endpoint_url")))
                .or(() -> profile.flatMap(each -> each.property("services")))
                .isEmpty();
    // Other servers seldom have a host name for each bucket.
    return (isAmazon ? builder.crossRegionAccessEnabled(true) : builder.forcePathStyle(true))
        .build();
  }

  /**
   * Plain requests, which every server takes: no trailing checksums, and MD5 where one is required.
   * {@link Retries} does the retrying, since it also sees a body that breaks off.
   */
  private static S3ClientBuilder transport(String profile) {
    Duration timeout = Duration.ofMillis(Timeout.millis());
    return S3Client.builder()
        .httpClientBuilder(
            UrlConnectionHttpClient.builder()
                .connectionTimeout(timeout.dividedBy(3).plusMillis(1))
                .socketTimeout(timeout))
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .addPlugin(LegacyMd5Plugin.create())
        .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
        .overrideConfiguration(
            client ->
                client.retryStrategy(AwsRetryStrategy.doNotRetry()).defaultProfileName(profile));
  }

  private static AwsCredentialsProvider keys(Settings settings, String profile) {
    if (settings.has(Options.S3_ANONYMOUS)) {
      return AnonymousCredentialsProvider.create();
    }
    ProfileFileSupplier files = ProfileFileSupplier.defaultSupplier();
    AwsCredentialsProvider keys =
        settings.has(Options.S3_PROFILE)
            ? ProfileCredentialsProvider.builder().profileFile(files).profileName(profile).build()
            : DefaultCredentialsProvider.builder().profileFile(files).build();
    return () -> {
      try {
        return keys.resolveCredentials();
      } catch (RuntimeException _) {
        throw new ZigguratException(
            "No keys for S3 were found, or they have expired; set AWS_ACCESS_KEY_ID and"
                + " AWS_SECRET_ACCESS_KEY, sign in to an --s3-profile, or add --s3-anonymous for a"
                + " public bucket.");
      }
    };
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
  }
}
