package org.ziggurat.app.cli;

import java.util.List;

/** {@code ziggurat completion}: prints the script with which bash and zsh complete options. */
record CompletionCommand(Cli cli) implements Command {
  @Override
  public CommandSyntax syntax() {
    return CommandSyntax.of("Print a completion script for bash and zsh.", "", "");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    StringBuilder cases = new StringBuilder();
    for (String name : Cli.COMMANDS) {
      CommandSyntax syntax = cli.command(name).syntax();
      syntax.options().stream()
          .filter(option -> !option.choices().isEmpty())
          .forEach(
              option ->
                  cases.append(offer("'" + name + " " + option.name() + " '*", option.choices())));
      cases.append(offer("'" + name + " '*' -'*", syntax.optionNames()));
    }
    String firstWords =
        String.join(" ", Cli.COMMANDS) + " " + String.join(" ", Cli.PROGRAM.optionNames());
    terminal
        .out()
        .print(
            """
            # Completion for ziggurat in bash and zsh. Load it with: source <(ziggurat completion)
            if [ -n "${ZSH_VERSION:-}" ]; then
              type compdef >/dev/null || { autoload -U compinit && compinit; }
              autoload -U bashcompinit && bashcompinit
            fi

            _ziggurat() {
              local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} offers=
              # bash splits --format=n5 into three words.
              if [[ $word == '=' ]]; then word=; fi
              if [[ $before == '=' ]]; then before=${COMP_WORDS[COMP_CWORD-2]}; fi
              case "${COMP_WORDS[1]} $before $word" in
            %s  esac
              if ((COMP_CWORD == 1)); then offers='%s'; fi
              COMPREPLY=($(compgen -W "$offers" -- "$word"))
            }

            # Where nothing is offered, the shell completes a file's name.
            complete -o default -F _ziggurat ziggurat
            """
                .formatted(cases, firstWords));
    return ExitStatus.DONE;
  }

  private static String offer(String pattern, List<String> words) {
    return "    " + pattern + ") offers='" + String.join(" ", words) + "' ;;\n";
  }
}
