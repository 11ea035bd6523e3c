package org.ziggurat.app.window;

import java.awt.image.BufferedImage;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.PictureExport;
import org.ziggurat.app.window.model.Preview;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.PlateMap;
import org.ziggurat.viewer.SeriesStrip;
import org.ziggurat.viewer.SliceViewer;

/** The middle of the window: the viewer, or the reason that there is nothing to view. */
final class ImagePane extends StackPane {
  ImagePane(MainModel model) {
    Preview preview = model.preview();
    ObservableValue<State> state = model.selection().state();
    SliceViewer viewer = Controls.growing(new SliceViewer(preview.viewer()));
    ToggleButton crop =
        Controls.iconToggle(
            "crop-tool",
            Feather.CROP,
            "Draw a crop on the image",
            preview.viewer().overlay().croppingProperty());
    ToggleButton written =
        Controls.iconToggle(
            "written",
            Feather.LAYERS,
            "Tint the regions that are written",
            preview.writtenShownProperty());
    ToggleButton objects =
        Controls.iconToggle(
            "objects-tool",
            Feather.LIST,
            "Show the table of objects",
            model.objects().shownProperty());
    Runnable savePicture = () -> PictureExport.save(model, pixelsOf(viewer.picture()));
    viewer.setPictureMenu(new ViewMenu(model, savePicture));
    Button camera =
        Controls.iconButton("save-view", Feather.CAMERA, "Save the view as a PNG", savePicture);
    camera.disableProperty().bind(preview.viewer().seriesProperty().isNull());
    HBox modes =
        Controls.segments(
            List.of(Preview.Mode.values()), preview.modeProperty(), preview::setMode, "Show");
    viewer
        .extraTools()
        .addAll(
            Controls.shownWhen(
                model.objects().layersProperty().map(all -> !all.isEmpty()), objects),
            MosaicControls.tools(preview.mosaic()),
            Controls.shownWhen(state.map(now -> now == State.READY), crop),
            Controls.shownWhen(state.map(State::isActive), written),
            camera,
            Controls.shownWhen(state.map(now -> now == State.DONE), modes));

    SeriesStrip strip = new SeriesStrip(preview.viewer().meter());
    strip.selectedProperty().bindBidirectional(preview.seriesIndexProperty());
    PlateMap map = new PlateMap(preview.plate(), preview.viewer().meter());
    map.prefHeightProperty().bind(heightProperty().multiply(0.42));
    map.minHeightProperty().bind(map.prefHeightProperty());
    // The map takes the strip's place, unless it is put away.
    BooleanProperty mapWanted = new SimpleBooleanProperty(true);
    BooleanBinding isPlate = preview.plate().datasetProperty().isNotNull();
    BooleanBinding mapped = isPlate.and(mapWanted);
    Controls.shownWhen(mapped, map);
    viewer
        .extraTools()
        .addFirst(
            Controls.shownWhen(
                isPlate,
                Controls.iconToggle(
                    "plate-map", Feather.MAP, "Show the map of the plate", mapWanted)));
    Runnable listSeries =
        () -> strip.show(mapped.get() ? List.of() : preview.seriesListProperty().get());
    preview.seriesListProperty().subscribe(_ -> listSeries.run());
    mapped.subscribe((_, _) -> listSeries.run());
    preview.addReader(strip::released);
    preview.addReader(map::released);

    BooleanBinding nothing = preview.viewer().seriesProperty().isNull();
    BooleanBinding troubled = nothing.and(preview.selectedItem().problemProperty().isNotNull());
    VBox image = new VBox(viewer, map, strip);
    image.visibleProperty().bind(troubled.not());
    Label opening =
        Controls.shownWhen(nothing.and(troubled.not()), Controls.label("Opening…", "over-image"));
    ObservableValue<Boolean> comparing = preview.viewer().comparingProperty();
    Label left = Controls.shownWhen(comparing, Controls.label("Source", "over-image", "side"));
    Label right = Controls.shownWhen(comparing, Controls.label("Result", "over-image", "side"));
    Label hint =
        Controls.shownWhen(
            preview.viewer().overlay().croppingProperty(),
            Controls.label(
                "Drag over the part to keep, or press Enter for what is in view",
                "over-image",
                "side"));
    setAlignment(left, Pos.TOP_LEFT);
    setAlignment(right, Pos.TOP_RIGHT);
    setAlignment(hint, Pos.TOP_CENTER);
    for (Label label : List.of(left, right, hint)) {
      setMargin(label, new Insets(54, 12, 0, 12));
      label.setMouseTransparent(true);
    }
    setMinWidth(0);
    getChildren()
        .addAll(
            image,
            opening,
            MosaicControls.legend(preview.mosaic()),
            left,
            right,
            hint,
            Controls.shownWhen(troubled, new ProblemPane(model)));
  }

  private static BufferedImage pixelsOf(Image picture) {
    int width = (int) picture.getWidth();
    int height = (int) picture.getHeight();
    int[] argb = new int[width * height];
    picture
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), argb, 0, width);
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, argb, 0, width);
    return image;
  }
}
