package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.util.Subscription;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.ChannelChoice;
import org.ziggurat.viewer.ChannelModel;
import org.ziggurat.viewer.ViewerModel;

/** Keeps the viewer's colours and ranges the same as those in the settings, whichever changes. */
final class SavedDisplay {
  private final SettingsForm form;
  private final ViewerModel viewer;
  private Subscription listening = Subscription.EMPTY;
  private List<ChannelModel> channels = List.of();
  private Settings shown = Settings.DEFAULTS;
  private boolean updating;

  SavedDisplay(SettingsForm form, ViewerModel viewer) {
    this.form = form;
    this.viewer = viewer;
  }

  /** Follows the viewer. There are settings only while that shows an item's source. */
  void update(Optional<Settings> settings) {
    List<ChannelModel> now = settings.isPresent() ? viewer.channels() : List.of();
    Settings wanted = settings.orElse(Settings.DEFAULTS).only(ChannelSettings.OPTIONS::contains);
    boolean isNew = !now.equals(channels);
    if (isNew) {
      listening.unsubscribe();
      channels = now;
      listening =
          Subscription.combine(
              IntStream.range(0, now.size())
                  .mapToObj(
                      c -> now.get(c).choiceProperty().subscribe((_, choice) -> chosen(c, choice)))
                  .toArray(Subscription[]::new));
    }
    if (!now.isEmpty() && (isNew || !wanted.equals(shown))) {
      show(
          ChannelSettings.of(isNew ? Settings.DEFAULTS : shown, now.size()),
          ChannelSettings.of(wanted, now.size()));
    }
    shown = wanted;
  }

  /** A channel is also hidden as it is left out, and shown as it is taken back. */
  private void show(ChannelSettings before, ChannelSettings now) {
    Set<Integer> wasKept = Set.copyOf(before.order().kept());
    Set<Integer> isKept = Set.copyOf(now.order().kept());
    boolean takesColours = viewer.info().orElseThrow().kind() == ImageInfo.Kind.INTENSITY;
    updating = true;
    for (int c = 0; c < channels.size(); c++) {
      ChannelChoice choice = now.choice(c);
      channels
          .get(c)
          .choiceProperty()
          .set(takesColours ? choice : ChannelChoice.NONE.withRange(choice.range()));
      if (wasKept.contains(c) != isKept.contains(c)) {
        channels.get(c).visibleProperty().set(isKept.contains(c));
      }
    }
    updating = false;
  }

  private void chosen(int channel, ChannelChoice choice) {
    if (!updating) {
      form.change(
          settings -> {
            ChannelSettings all = ChannelSettings.of(settings, channels.size());
            ChannelChoice both =
                new ChannelChoice(choice.rgb().or(all.choice(channel)::rgb), choice.range());
            return all.withChoice(channel, both).writtenTo(settings);
          });
    }
  }
}
