package org.ziggurat.table;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Elements by name, in order. Those of a file are opened when they are first asked for. */
public final class Mapping implements Element {
  public static final Mapping EMPTY = of(Map.of());

  private final Set<String> names;
  private final Function<String, ? extends Element> opener;
  private final Map<String, Element> opened = new ConcurrentHashMap<>();

  private Mapping(Collection<String> names, Function<String, ? extends Element> opener) {
    this.names = new LinkedHashSet<>(names);
    this.opener = opener;
  }

  public static Mapping of(Map<String, ? extends Element> elements) {
    Map<String, Element> copy = Map.copyOf(elements);
    return new Mapping(elements.keySet(), name -> Objects.requireNonNull(copy.get(name)));
  }

  /** A mapping that asks a function for each element once, when it is first wanted. */
  public static Mapping lazy(List<String> names, Function<String, ? extends Element> opener) {
    return new Mapping(names, opener);
  }

  public List<String> names() {
    return List.copyOf(names);
  }

  public boolean has(String name) {
    return names.contains(name);
  }

  /**
   * The element of a name.
   *
   * @throws NoSuchElementException if there is none
   */
  public Element get(String name) {
    if (!has(name)) {
      throw new NoSuchElementException("There is no \"" + name + "\" among " + names);
    }
    return opened.computeIfAbsent(name, opener);
  }

  /**
   * The element of a name, as one kind.
   *
   * @throws ClassCastException if it is of another
   */
  public <T extends Element> T get(String name, Class<T> kind) {
    return kind.cast(get(name));
  }

  /** This mapping with one more element at its end, or with another under a name that it has. */
  public Mapping with(String name, Element element) {
    Mapping more = new Mapping(names, opener);
    more.names.add(name);
    more.opened.putAll(opened);
    more.opened.put(name, element);
    return more;
  }

  /** What a function makes of each element, computed now. */
  Mapping map(UnaryOperator<Element> function) {
    Map<String, Element> mapped = new LinkedHashMap<>();
    names.forEach(name -> mapped.put(name, function.apply(get(name))));
    return of(mapped);
  }
}
