package org.ziggurat.app.cli;

import java.util.List;
import java.util.function.Predicate;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Declares options to picocli, and reads them back. */
final class Arguments {
  private Arguments() {}

  static void addFlag(CommandSpec spec, String name, String help) {
    spec.addOption(
        OptionSpec.builder(name).type(boolean.class).arity("0").description(help).build());
  }

  static void addPaths(CommandSpec spec, String label, String help) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .paramLabel(label)
            .hideParamSyntax(true)
            .arity("1..*")
            .required(true)
            .type(String[].class)
            .description(help)
            .build());
  }

  /** The paths, counted here because picocli would not let options stand between them. */
  static List<String> paths(ParseResult arguments, int fewest, int most) {
    List<String> paths = List.of(arguments.matchedPositionalValue(0, new String[0]));
    if (paths.size() < fewest || paths.size() > most) {
      CommandSpec spec = arguments.commandSpec();
      String wanted = spec.positionalParameters().getFirst().paramLabel();
      throw new ParameterException(
          spec.commandLine(),
          spec.name()
              + " takes "
              + wanted
              + ", but got "
              + Descriptions.count(paths.size(), "path"));
    }
    return paths;
  }

  /** Declares those of the library's options that pass a test. */
  static void addOptions(CommandSpec spec, Predicate<Option<?>> wanted) {
    for (Option<?> option : Options.all()) {
      if (!wanted.test(option)) {
        continue;
      }
      String help = option.help().replace("%", "%%");
      if (option.arity() == Option.Arity.FLAG) {
        addFlag(spec, option.toString(), help);
      } else {
        String choices =
            option.choices().isEmpty()
                ? ""
                : " Values: " + String.join(", ", option.choices()) + ".";
        spec.addOption(
            OptionSpec.builder(option.toString())
                .type(option.arity() == Option.Arity.MANY ? String[].class : String.class)
                .arity("1")
                .paramLabel(option.placeholder())
                .completionCandidates(option.choices().isEmpty() ? null : option.choices())
                .description(help + choices)
                .build());
      }
    }
  }

  static Settings settings(ParseResult arguments) {
    Settings settings = Settings.DEFAULTS;
    for (Option<?> option : Options.all()) {
      OptionSpec given = arguments.matchedOption(option.toString());
      if (given != null) {
        for (String text :
            option.arity() == Option.Arity.FLAG ? List.of("true") : given.stringValues()) {
          settings = settings.withText(option, text);
        }
      }
    }
    return settings;
  }
}
