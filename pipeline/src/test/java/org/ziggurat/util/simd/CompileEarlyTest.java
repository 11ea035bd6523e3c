package org.ziggurat.util.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.ziggurat.testing.Outputs;

class CompileEarlyTest {
  private static final Path CLASSES = Path.of("target/classes");
  private static final Pattern OPTION =
      Pattern.compile(
          "-XX:CompileCommand=option,([\\w.]+\\*?::\\w+),dontinline,bool,BackgroundCompilation,false,"
              + "double,CompileThresholdScaling,([\\d.]+)");

  @Test
  void theJvmOptionsListTheMarkedMethodsAndNoOthers() throws Exception {
    List<Method> methods = allMethods();
    Map<Method, Double> listed = new HashMap<>();
    for (String line : Files.readAllLines(Path.of("../config/jvm.args"))) {
      if (line.startsWith("-XX:CompileCommand=option")) {
        Matcher option = OPTION.matcher(line);
        assertThat(option.matches()).as(line).isTrue();
        Pattern name = Pattern.compile(option.group(1).replace(".", "\\.").replace("*", ".*"));
        List<Method> named =
            methods.stream()
                .filter(
                    each ->
                        name.matcher(each.getDeclaringClass().getName() + "::" + each.getName())
                            .matches())
                .toList();
        assertThat(named).as(line).isNotEmpty();
        named.forEach(each -> listed.put(each, Double.valueOf(option.group(2))));
      }
    }

    Map<Method, Double> marked =
        methods.stream()
            .filter(each -> each.isAnnotationPresent(CompileEarly.class))
            .collect(
                Collectors.toMap(
                    each -> each, each -> each.getAnnotation(CompileEarly.class).value()));
    assertThat(listed).isNotEmpty().containsExactlyInAnyOrderEntriesOf(marked);
  }

  private static List<Method> allMethods() throws IOException, ClassNotFoundException {
    List<Method> methods = new ArrayList<>();
    for (Path file : Outputs.files(CLASSES)) {
      String name = CLASSES.relativize(file).toString().replace(File.separatorChar, '.');
      if (name.endsWith(".class")) {
        Class<?> type =
            Class.forName(
                name.replaceFirst("\\.class$", ""), false, CompileEarly.class.getClassLoader());
        methods.addAll(List.of(type.getDeclaredMethods()));
      }
    }
    return methods;
  }
}
