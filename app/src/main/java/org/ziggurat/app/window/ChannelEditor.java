package org.ziggurat.app.window;

import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.ziggurat.app.window.model.ChannelSettings;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.JobSetupModel;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.ColourButton;
import org.ziggurat.viewer.Controls;

/** One channel's colour and name, in the list of channels. */
final class ChannelEditor implements OrderedList.Content {
  private final JobSetupModel setup;
  private final ColourButton colour;
  private final TextField name = Controls.growing(Controls.styled(new TextField(), "channel-name"));
  private final HBox both;
  private int channel;
  private boolean updating;

  ChannelEditor(JobSetupModel setup, int row) {
    this.setup = setup;
    colour = new ColourButton(rgb -> setup.colourChannel(channel, rgb));
    colour.setId("channels-colour-" + row);
    name.setId("channels-name-" + row);
    name.textProperty()
        .subscribe(
            (_, text) -> {
              if (!updating) {
                setup.renameChannel(channel, text);
              }
            });
    both = Controls.growing(Widgets.row(colour, name));
  }

  @Override
  public Node node() {
    return both;
  }

  @Override
  public String show(int index, boolean isKept) {
    channel = index;
    InputTraits traits = setup.traitsProperty().get();
    ChannelSettings settings = traits.channels();
    Channel own =
        traits
            .arranged()
            .map(ImageInfo::channels)
            .filter(all -> index < all.size())
            .map(all -> all.get(index))
            .orElse(Channel.unnamed(index, index + 1));
    updating = true;
    if (!name.getText().strip().equals(settings.name(index))) {
      name.setText(settings.name(index));
    }
    updating = false;
    name.setPromptText(own.name());
    name.setAccessibleText("Name of " + own.name());
    colour.setRgb(settings.choice(index).rgb().orElse(own.rgb()));
    colour.setAccessibleText("Colour of " + own.name());
    Controls.setShown(
        colour,
        traits.arranged().filter(info -> info.kind() == ImageInfo.Kind.INTENSITY).isPresent());
    both.setDisable(!isKept);
    return own.name();
  }
}
