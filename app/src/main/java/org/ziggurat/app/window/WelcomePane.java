package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.viewer.Controls;

/** What an empty window says. */
final class WelcomePane extends StackPane {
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
                Controls.paragraph(
                    "TIFF, OME-TIFF and slides · folders of slices · Zarr, N5, HDF5 and Imaris\n"
                        + "CZI, ND2, LIF, DICOM, NIfTI, MRC and others · more through Bio-Formats",
                    "hint")));
  }
}
