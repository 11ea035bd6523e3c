package org.ziggurat.format.bioformats;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Redirects Bio-Formats' log, which would go to standard output, and watches it for warnings of
 * undecodable pixels. Bio-Formats reports those in no other way.
 */
final class BioFormatsLog {
  private static final Pattern LOST_PIXELS = Pattern.compile("(?i)decompress|truncated");
  private static final ThreadLocal<@Nullable String> LOSS = new ThreadLocal<>();

  private BioFormatsLog() {}

  /** {@code ch.qos.logback.classic.spi.ILoggingEvent}. */
  interface Event {
    String getFormattedMessage();
  }

  /**
   * Sends the log here, and proves that with a warning of its own. The official jar, Fiji and
   * QuPath all log with Logback.
   *
   * @return why that failed, if it did
   */
  static Optional<String> capture(ClassLoader loader) {
    try {
      Method getLogger =
          loader.loadClass("org.slf4j.LoggerFactory").getMethod("getLogger", String.class);
      Class<?> appender = loader.loadClass("ch.qos.logback.core.Appender");
      Class<?> level = loader.loadClass("ch.qos.logback.classic.Level");
      Object root = getLogger.invoke(null, "ROOT");
      method(root, "detachAndStopAllAppenders").invoke();
      method(root, "setLevel", level).invoke(level.getField("WARN").get(null));
      method(root, "addAppender", appender)
          .invoke(Proxy.newProxyInstance(loader, new Class<?>[] {appender}, BioFormatsLog::append));
      method(getLogger.invoke(null, "loci.formats.in.ZeissCZIReader"), "warn", String.class)
          .invoke("Testing the warning of a failure to decompress");
      return takeLoss().isPresent() ? Optional.empty() : Optional.of("its warnings are off");
    } catch (Throwable e) {
      return Optional.of(e.toString().lines().findFirst().orElse(""));
    }
  }

  /**
   * Links one void method. Reflection would link every public method of the class, and in
   * Bio-Formats 6.7.0 one of the logger's names a class that the jar lacks.
   */
  private static MethodHandle method(Object target, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    return MethodHandles.publicLookup()
        .bind(target, name, MethodType.methodType(void.class, parameters));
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
