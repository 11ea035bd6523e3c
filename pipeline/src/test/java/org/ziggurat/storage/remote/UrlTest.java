package org.ziggurat.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

class UrlTest extends RemoteFixture {
  @ParameterizedTest
  @CsvSource({
    "https://me:hush@host.invalid/a/b.tif?sig=hush#part, https://host.invalid/a/b.tif, b.tif",
    "https://hush@host.invalid:8443/a%20b.zarr/, https://host.invalid:8443/a%20b.zarr, a b.zarr",
    "https://me:hu@sh@host.invalid/a@b.tif, https://host.invalid/a@b.tif, a@b.tif",
    "https://me:hu?s/h@host.invalid/b.tif, https://host.invalid/b.tif, b.tif",
    "https://host.invalid:81/a@b/c+d?x=hush@y, https://host.invalid:81/a@b/c+d, c+d",
    "http://[::1]:81/a@b, http://[::1]:81/a@b, a@b",
    "S3://KEY:hu/sh@bucket/a#1%20.zarr, s3://bucket/a#1%20.zarr, a#1%20.zarr",
    "s3://KEY:/hush@bucket/x, s3://bucket/x, x",
    "s3://KEY:12/hush@bucket/x, s3://bucket/x, x",
    "s3://bucket/a:b@c, s3://bucket/a:b@c, a:b@c",
    "https://me:/hush@host.invalid/x, https://host.invalid/x, x",
    "https://me:12%2Fhush@host.invalid/x, https://host.invalid/x, x",
    "https://host.invalid?hush, https://host.invalid, image",
    "data/a#b@c.tif, data/a#b@c.tif, a#b@c.tif"
  })
  void aLocationIsShownWithoutItsSecrets(String typed, String shown, String name) {
    assertThat(new Location(typed).toString()).isEqualTo(shown);
    assertThat(new Location(typed).name()).isEqualTo(name);
    assertThat(new Job(typed, typed, Settings.DEFAULTS).toString()).doesNotContain("hu");
  }

  @Test
  void whatIsRefusedIsNotQuoted() {
    assertThat(
            List.of(
                assertFails(() -> Ziggurat.open("s3://key:hush@bucket/a"), "use a profile"),
                assertFails(() -> Ziggurat.open("ftp://me:hush@host.invalid/a"), "kind of URL"),
                assertFails(() -> Ziggurat.open("https://me:hush@bad host/a?hush"), "not a valid"),
                assertFails(
                    () -> options("--s3-endpoint=https://me:hush@host.invalid"), "no password"),
                assertFails(() -> options("--labels=a=https://host.invalid/a?hush"), "not a URL"),
                assertFails(
                    () -> write(image, "https://host.invalid/a.xml?hush", options()),
                    "host.invalid"),
                assertFails(
                    () -> write(image, "https://host.invalid/a.zarr?hush", options()),
                    "cannot be written")))
        .noneMatch(trace -> trace.contains("hush"));
  }

  @Test
  void tenThousandPartsKeepWithinTheLimitsOfS3() {
    List<Long> parts =
        IntStream.rangeClosed(1, Multipart.MOST_PARTS).mapToObj(Multipart::partBytes).toList();
    assertThat(parts).allMatch(bytes -> bytes >= 5L << 20 && bytes <= 5L << 30);
    assertThat(parts.stream().mapToLong(bytes -> bytes).sum()).isGreaterThan(5L << 40);
  }
}
