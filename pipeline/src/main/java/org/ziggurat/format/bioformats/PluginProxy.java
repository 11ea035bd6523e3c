package org.ziggurat.format.bioformats;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Implements one of our interfaces with a plug-in's object, by forwarding each call to the public
 * method of the same name and parameters. A parameter declared as {@code Object} matches any
 * plug-in type, and a result declared as an interface is wrapped in turn. A checked exception
 * arrives inside an {@link java.lang.reflect.UndeclaredThrowableException}.
 */
final class PluginProxy implements InvocationHandler {
  private final Object target;
  private final Map<Method, Method> resolved = new ConcurrentHashMap<>();

  private PluginProxy(Object target) {
    this.target = target;
  }

  static <T> T of(Class<T> api, Object target) {
    return api.cast(
        Proxy.newProxyInstance(
            api.getClassLoader(), new Class<?>[] {api}, new PluginProxy(target)));
  }

  /**
   * Calls a getter of the OME model behind a proxy, by its name without "get". Null if it has no
   * such getter or no such value, for which the model throws whatever its lists and links do.
   */
  static @Nullable Object get(Object proxy, String name, int... indices) {
    Object target = ((PluginProxy) Proxy.getInvocationHandler(proxy)).target;
    Class<?>[] types = new Class<?>[indices.length];
    Arrays.fill(types, int.class);
    try {
      return target
          .getClass()
          .getMethod("get" + name, types)
          .invoke(target, IntStream.of(indices).boxed().toArray());
    } catch (ReflectiveOperationException _) {
      return null;
    }
  }

  /** A public field of a plug-in's object. */
  static @Nullable Object field(Object target, String name) {
    try {
      return target.getClass().getField(name).get(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(target.getClass().getName() + "." + name, e);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] args)
      throws Throwable {
    try {
      Object result = resolved.computeIfAbsent(method, this::resolve).invoke(target, args);
      Class<?> type = method.getReturnType();
      return result != null && type.isInterface() ? of(type, result) : result;
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  private Method resolve(Method ours) {
    for (Method theirs : target.getClass().getMethods()) {
      if (theirs.getName().equals(ours.getName())
          && match(ours.getParameterTypes(), theirs.getParameterTypes())) {
        return theirs;
      }
    }
    throw new NoSuchMethodError(target.getClass().getName() + "." + ours.getName());
  }

  private static boolean match(Class<?>[] ours, Class<?>[] theirs) {
    return ours.length == theirs.length
        && IntStream.range(0, ours.length).allMatch(i -> ours[i].isAssignableFrom(theirs[i]));
  }
}
