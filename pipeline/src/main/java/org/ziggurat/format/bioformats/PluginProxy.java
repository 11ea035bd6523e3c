package org.ziggurat.format.bioformats;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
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
