package org.ziggurat.planner;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** Lazy iterators over the cells of grids. An image may have more cells than memory could list. */
final class GridIterators {
  private GridIterators() {}

  /** The parts into which a grid with a corner at {@code origin} cuts a box, with x fastest. */
  static Iterator<Box> split(Box box, Coords origin, Coords cell) {
    Box indices = box.translate(Coords.ZEROS.minus(origin)).cells(cell);
    return map(
        indices.positions().iterator(),
        index -> Box.cell(index, cell).translate(origin).intersect(box));
  }

  static <T> Iterator<Box> map(Iterator<T> items, Function<T, Box> toBox) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return items.hasNext();
      }

      @Override
      public Box next() {
        return toBox.apply(items.next());
      }
    };
  }

  /** Cuts a box by the first shape, each part by the second, and so on, depth first. */
  static Iterator<Box> splitNested(Box box, List<Coords> cells) {
    Deque<Iterator<Box>> stack = new ArrayDeque<>();
    stack.push(List.of(box).iterator());
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        while (!stack.isEmpty()) {
          if (!stack.element().hasNext()) {
            stack.pop();
          } else if (stack.size() > cells.size()) {
            return true;
          } else {
            Box part = stack.element().next();
            stack.push(split(part, box.min(), cells.get(stack.size() - 1)));
          }
        }
        return false;
      }

      @Override
      public Box next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return stack.element().next();
      }
    };
  }
}
