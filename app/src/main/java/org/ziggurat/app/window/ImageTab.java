package org.ziggurat.app.window;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.ziggurat.app.window.model.ChannelSettings;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.JobSetupModel;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The tab that corrects the image, and chooses the part of it to keep. */
final class ImageTab {
  private ImageTab() {}

  static Node of(MainModel model, SettingRows rows) {
    JobSetupModel setup = model.setup();
    Runnable draw = () -> model.preview().viewer().overlay().croppingProperty().set(true);
    return Widgets.column(
        "page",
        rows.add(
            Options.SERIES,
            now -> now.series().size() > 1 && !now.isPlate(),
            _ -> series(model),
            ""),
        rows.add(
            Options.WELLS,
            InputTraits::isPlate,
            field -> wells(field, setup),
            "Choose them on the map under the image."),
        rows.add(
            ChannelSettings.OPTIONS,
            InputTraits::isOpen,
            _ -> channels(model),
            "Colours and ranges are saved, but for a range in italics, which only fits the view."),
        rows.add(
            Options.VOXEL_SIZE,
            InputTraits::isOpen,
            field -> new VoxelSizeEditor(field, rows.traits()),
            ""),
        rows.add(
            Options.CROP,
            InputTraits::isOpen,
            field -> new CropEditor(field, rows.traits(), draw),
            ""),
        rows.add(
            Options.LABELS,
            InputTraits::isOpen,
            field -> new MaskEditor(field, model.desktop()),
            ""),
        rows.plain(
            Options.MEASURE,
            InputTraits::hasMasks,
            "Stores a table of each mask's objects with the output."),
        Widgets.column(
            "folds",
            new FoldingSection(
                "axes",
                "Correct the axes",
                rows.add(
                    Options.AXES,
                    ImageTab::hasMoreThanAPlane,
                    field -> new AxesEditor(field, rows.traits()),
                    "")),
            MosaicControls.tiles(rows),
            MosaicControls.light(rows, model.desktop()),
            ReadingSection.of(model, rows)));
  }

  private static boolean hasMoreThanAPlane(InputTraits traits) {
    return traits
        .stored()
        .map(ImageInfo::shape)
        .filter(shape -> shape.t() * shape.c() * shape.z() > 1)
        .isPresent();
  }

  private static Node channels(MainModel model) {
    JobSetupModel setup = model.setup();
    OrderedList list =
        new OrderedList("channels", setup::setChannels, row -> new ChannelEditor(setup, row));
    setup.traitsProperty().subscribe(now -> list.show(now.channels().order()));
    return Widgets.column(
        "option",
        list,
        Controls.shownWhen(
            setup.traitsProperty().map(now -> ChannelSettings.OPTIONS.stream().anyMatch(now::has)),
            Widgets.link(
                "reset-channels",
                "Go back to the file's channels",
                () -> model.form().clear(ChannelSettings.OPTIONS))));
  }

  private static Node series(MainModel model) {
    JobSetupModel setup = model.setup();
    OrderedList list =
        new OrderedList(
            "series",
            setup::setSeries,
            _ -> new SeriesName(setup, Controls.growing(Controls.label("", "file-name"))));
    setup.traitsProperty().subscribe(now -> list.show(now.seriesOrder()));
    return Widgets.column(
        "option",
        list,
        Controls.styled(
            Widgets.row(
                Widgets.link("keep-series", "Only the one in view", setup::keepShownSeries),
                Widgets.link(
                    "all-series", "All", () -> model.form().clear(List.of(Options.SERIES)))),
            "links"));
  }

  private record SeriesName(JobSetupModel setup, Label node) implements OrderedList.Content {
    @Override
    public String show(int index, boolean isKept) {
      List<Series> all = setup.traitsProperty().get().series();
      node.setText(index < all.size() ? all.get(index).image().info().name() : "Image " + index);
      node.setDisable(!isKept);
      return node.getText();
    }
  }

  private static Node wells(OptionField field, JobSetupModel setup) {
    return Widgets.column(
        "option",
        Widgets.sentence(
            "option-wells",
            field
                .textProperty()
                .map(
                    text -> text.isEmpty() ? "All" : text.replace(":", " to ").replace(",", ", "))),
        Controls.styled(
            Widgets.row(
                Widgets.link("keep-field", "Only the field in view", setup::keepShownSeries),
                Controls.shownWhen(
                    field.textProperty().isNotEmpty(),
                    Widgets.link("keep-all-wells", "All wells", () -> field.enter("")))),
            "links"));
  }
}
