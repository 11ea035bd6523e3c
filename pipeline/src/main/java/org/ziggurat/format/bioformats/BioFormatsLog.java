package org.ziggurat.format.bioformats;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes over Bio-Formats' log, which would go to standard output, and listens for the warnings that
 * are its only sign of pixels that it could not read.
 */
final class BioFormatsLog {
  private static final Pattern LOST_PIXELS = Pattern.compile("(?i)decompress|truncated");
  private static final ThreadLocal<@Nullable String> LOSS = new ThreadLocal<>();

  private BioFormatsLog() {}

  /** {@code ch.qos.logback.classic.Logger}: the official jar, Fiji and QuPath all use Logback. */
  interface Logger {
    void detachAndStopAllAppenders();

    void setLevel(Object level);

    void addAppender(Object appender);
  }

  /** {@code ch.qos.logback.classic.spi.ILoggingEvent}. */
  interface Event {
    String getFormattedMessage();
  }

  /** Returns whether the log is ours. Without Logback it is left as it is. */
  static boolean capture(ClassLoader loader) {
    try {
      Class<?> factory = loader.loadClass("org.slf4j.LoggerFactory");
      Class<?> appender = loader.loadClass("ch.qos.logback.core.Appender");
      Logger root =
          PluginProxy.of(
              Logger.class, factory.getMethod("getLogger", String.class).invoke(null, "ROOT"));
      root.detachAndStopAllAppenders();
      root.setLevel(loader.loadClass("ch.qos.logback.classic.Level").getField("WARN").get(null));
      root.addAppender(
          Proxy.newProxyInstance(loader, new Class<?>[] {appender}, BioFormatsLog::append));
      return true;
    } catch (ReflectiveOperationException | LinkageError _) {
      return false;
    }
  }

  /** The warning of lost pixels that this thread has logged since it last asked. */
  static Optional<String> takeLoss() {
    Optional<String> loss = Optional.ofNullable(LOSS.get());
    LOSS.remove();
    return loss;
  }

  @SuppressWarnings("ReferenceEquality") // This is the appender's own equals.
  private static @Nullable Object append(Object appender, Method method, Object[] args) {
    if (method.getName().equals("doAppend")) {
      String message = PluginProxy.of(Event.class, args[0]).getFormattedMessage();
      if (message != null && LOST_PIXELS.matcher(message).find()) {
        LOSS.set(message);
      }
    }
    return switch (method.getName()) {
      case "equals" -> appender == args[0];
      case "hashCode" -> System.identityHashCode(appender);
      case "isStarted" -> true;
      default -> null;
    };
  }
}
