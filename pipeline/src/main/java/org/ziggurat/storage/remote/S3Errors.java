package org.ziggurat.storage.remote;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Sorts the SDK's failures into those worth retrying and those that the user must fix. */
final class S3Errors {
  /** S3 sends these with a status of 200, 400 or 409, although another try may succeed. */
  private static final Set<String> TRANSIENT =
      Set.of(
          "InternalError",
          "SlowDown",
          "RequestTimeout",
          "IncompleteBody",
          "BadDigest",
          "XAmzContentSHA256Mismatch",
          "OperationAborted",
          "ConditionalRequestConflict");

  private S3Errors() {}

  static String code(S3Exception failure) {
    AwsErrorDetails details = failure.awsErrorDetails();
    String code = details == null ? null : details.errorCode();
    return code != null && code.matches("[\\w.]{1,64}") ? code : "";
  }

  static boolean isTransient(String code) {
    return TRANSIENT.contains(code);
  }

  /**
   * What to throw for a failure.
   *
   * @param what completes "Cannot …"
   * @throws IOException if another try may succeed
   */
  static ZigguratException explain(String what, String bucket, RuntimeException failure)
      throws IOException {
    if (failure instanceof S3Exception answer) {
      return explain(what, bucket, answer);
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ZigguratException ours) {
        return ours;
      }
      if (cause instanceof IOException broken) {
        throw broken;
      }
    }
    // An answer that was cut short, or is not S3's, fails in the SDK's parser.
    throw new ProtocolException();
  }

  private static ZigguratException explain(String what, String bucket, S3Exception answer)
      throws IOException {
    String code = code(answer);
    int status = answer.statusCode();
    if (Retries.BusyException.isFor(status) || isTransient(code)) {
      throw new Retries.BusyException(
          status,
          Optional.ofNullable(answer.awsErrorDetails())
              .map(AwsErrorDetails::sdkHttpResponse)
              .flatMap(response -> response.firstMatchingHeader("Retry-After")));
    }
    if (code.isEmpty() && status != 403 && status / 100 == 4) {
      throw new ProtocolException(); // The body that names the error may have been cut off.
    }
    return refusal(what, bucket, status, code);
  }

  static ZigguratException refusal(String what, String bucket, int status, String code) {
    String why =
        switch (code) {
          case "NoSuchBucket", "InvalidBucketName" ->
              "there is no bucket called "
                  + bucket
                  + "; check its name and --s3-endpoint, or create it";
          case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "ExpiredToken" ->
              "access is denied, as the keys are wrong or have expired; check them and"
                  + " --s3-profile";
          case "RequestTimeTooSkewed" -> "this machine's clock is wrong; set it";
          case "PermanentRedirect", "AuthorizationHeaderMalformed" ->
              "the bucket is in another region; give that with --s3-region";
          case "InvalidObjectState" -> "it is archived; restore it first";
          case "NoSuchUpload" -> "something else aborted its upload; add --resume to carry on";
          case "AccessDenied" ->
              "access is denied; check the keys and the bucket's policy, which must allow listing";
          default -> null;
        };
    if (why != null) {
      String sentence = "Cannot " + what + ": " + why + ".";
      return code.equals("AccessDenied")
          ? new DeniedException(sentence)
          : new ZigguratException(sentence);
    }
    return status == 403
        ? refusal(what, bucket, status, "AccessDenied")
        : new ZigguratException(
            ("Cannot " + what + ": the server answers with status " + status + " " + code).strip()
                + "; check --s3-endpoint, --s3-region and the bucket's settings.");
  }
}
