package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.image.Location;
import org.ziggurat.viewer.Controls;

/** What an empty window says. */
final class WelcomePane extends StackPane {
  private static final int MOST_RECENT = 4;

  WelcomePane(MainModel model) {
    getStyleClass().add("welcome");
    HBox buttons =
        Widgets.row(
            Controls.button("open-files", "Open files…", model::chooseFiles, Styles.ACCENT),
            Controls.button("open-folder", "Open a folder…", model::chooseInputFolder),
            Controls.button(
                "open-sample", "Try the sample", () -> model.open(List.of(Ziggurat.SAMPLE))));
    getChildren()
        .add(
            Widgets.column(
                "drop-zone",
                Logo.node(),
                Controls.label("Drop images here", Styles.TITLE_2),
                Controls.paragraph(
                    "Files or folders, one or hundreds, of any size.\n"
                        + "Look through them, then turn them into multiscale OME-Zarr.",
                    "lead"),
                buttons,
                recent(model),
                Controls.paragraph(
                    "TIFF, OME-TIFF and slides · folders of slices · Zarr, N5, HDF5 and Imaris\n"
                        + "CZI, ND2, LIF, DICOM, NIfTI, MRC and others · more through Bio-Formats",
                    "hint")));
  }

  private static VBox recent(MainModel model) {
    VBox list = Widgets.column("recent");
    model
        .preferences()
        .recentProperty()
        .subscribe(
            inputs -> {
              list.getChildren().setAll(Widgets.heading("Recent"));
              for (int i = 0; i < Math.min(MOST_RECENT, inputs.size()); i++) {
                Location input = inputs.get(i);
                Button link =
                    Widgets.link(
                        "recent-" + i, input.name(), () -> model.open(List.of(input.text())));
                Label folder = Controls.label(input.parent().text(), "hint");
                folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
                list.getChildren().add(Widgets.row(link, folder));
              }
              Controls.setShown(list, !inputs.isEmpty());
            });
    return list;
  }
}
