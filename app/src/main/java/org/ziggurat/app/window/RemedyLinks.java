package org.ziggurat.app.window;

import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import org.ziggurat.app.data.OptionLabels;
import org.ziggurat.app.window.model.JobSetupModel;
import org.ziggurat.viewer.Controls;

/** Links to the controls that would mend what is wrong. */
final class RemedyLinks {
  private RemedyLinks() {}

  /** Each link's id is the prefix and its option's name. */
  static Node of(String prefix, JobSetupModel setup) {
    FlowPane links = Controls.styled(new FlowPane(), "flow", "loose");
    setup
        .remediesProperty()
        .subscribe(
            options ->
                links
                    .getChildren()
                    .setAll(
                        options.stream()
                            .map(
                                option ->
                                    Widgets.link(
                                        prefix + option.name(),
                                        "Go to “" + OptionLabels.of(option) + "”",
                                        () -> setup.pointAt(option)))
                            .toList()));
    return links;
  }
}
