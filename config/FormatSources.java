import com.google.googlejavaformat.java.Main;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs google-java-format, which takes files and not folders, over the whole checkout. */
final class FormatSources {
  private FormatSources() {}

  /** The one argument is {@code check} or {@code fix}. */
  public static void main(String[] args) throws Exception {
    boolean fix = args[0].equals("fix");
    List<String> command =
        new ArrayList<>(fix ? List.of("--replace") : List.of("--dry-run", "--set-exit-if-changed"));
    try (Stream<Path> files = Files.walk(Path.of("."))) {
      files
          .map(Path::toString)
          .filter(name -> name.endsWith(".java") && !name.matches(".*[\\\\/]target[\\\\/].*"))
          .forEach(command::add);
    }
    PrintWriter out = new PrintWriter(System.err, true);
    int status = new Main(out, out, System.in).format(command.toArray(String[]::new));
    if (status != 0 && !fix) {
      out.println("Format the files above with: ./mvnw -N validate -Dformat.mode=fix");
    }
    out.flush();
    System.exit(status);
  }
}
