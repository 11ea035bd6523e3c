package org.ziggurat.util.simd;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a kernel's inner loop, which the JVM is to compile after few calls, while its caller waits,
 * and never to inline. The JVM does not read this mark: {@code config/jvm.args} must list the
 * method too, and a test checks that it does.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface CompileEarly {
  /** A few dozen calls, for vectorised loops, which are very slow until they are compiled. */
  double VECTORISED = 0.001;

  /**
   * A scalar loop waits until its helpers have been profiled, so that they are inlined. Call it on
   * short runs, or the JIT compiles it a second time in the middle of a call.
   */
  double SCALAR = 0.05;

  /** The factor on the JIT's usual thresholds. */
  double value() default VECTORISED;
}
