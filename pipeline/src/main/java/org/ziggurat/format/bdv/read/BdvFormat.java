package org.ziggurat.format.bdv.read;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.hdf5.read.Hdf5Signature;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** A BigDataViewer dataset, from its XML or from the container beside it. */
public final class BdvFormat implements InputFormat {
  private static final Pattern ROOT = Pattern.compile("<SpimData[\\s>]");

  private final boolean partsMovedChannels;

  public BdvFormat() {
    this(true);
  }

  private BdvFormat(boolean partsMovedChannels) {
    this.partsMovedChannels = partsMovedChannels;
  }

  /** BigStitcher may have registered the channels to each other since, which changes no voxel. */
  @Override
  public InputFormat forOwnOutputs() {
    return new BdvFormat(false);
  }

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (isSpimData(input)) {
      SpimData xml = SpimData.parse(input.file());
      return Optional.of(described(xml, viewsOf(xml)));
    }
    if (Hdf5Signature.matches(input)) {
      Hdf5Views views = Hdf5Views.open(input.file());
      return views.isBigDataViewer()
          ? Optional.of(fromContainer(input.file(), views))
          : Optional.empty();
    }
    Optional<N5Views> views =
        MetadataFolders.nodeAt(input, List.of(N5Node.ATTRIBUTES))
            .or(
                () ->
                    MetadataFolders.nodeIn(
                        input.file().absolute(), List.of("setup0/" + N5Node.ATTRIBUTES)))
            .map(N5Views::open)
            .filter(N5Views::isBigDataViewer);
    return views.isPresent()
        ? Optional.of(fromContainer(views.get().folder(), views.get()))
        : Optional.empty();
  }

  /** Whether the file starts as XML, after any byte-order mark, and has a SpimData element. */
  private static boolean isSpimData(Probe input) {
    String head = input.head().replaceFirst("^\u00EF\u00BB\u00BF", "").stripLeading();
    return head.startsWith("<") && ROOT.matcher(head).find();
  }

  private static Views viewsOf(SpimData xml) {
    if (!List.of("bdv.hdf5", "bdv.n5").contains(xml.loader())) {
      throw ZigguratException.unsupported(xml.file(), "the image loader \"" + xml.loader() + "\"");
    }
    StoragePath container = xml.container();
    if (!container.exists()) {
      throw new ZigguratException(
          xml.file() + " keeps its pixels in " + container + ", which is missing; put it there.");
    }
    MetadataFolders.refuseUnfinished(container);
    return xml.loader().equals("bdv.n5") ? N5Views.open(container) : Hdf5Views.open(container);
  }

  /** Uses the XML file of the same name, if there is one and it refers to this container. */
  private Dataset fromContainer(StoragePath container, Views views) throws IOException {
    StoragePath byStem = container.resolveSibling(FileNames.stem(container.name()) + ".xml");
    for (StoragePath beside : Stream.of(byStem, SidecarXml.of(container)).distinct().toList()) {
      if (isFile(beside) && isSpimData(Probe.of(beside))) {
        SpimData xml = SpimData.parse(beside);
        if (xml.loader().equals("bdv." + views.format().toLowerCase(Locale.ROOT))
            && xml.container().equals(container.absolute())) {
          return described(xml, views);
        }
      }
    }
    DatasetBuilder builder = new DatasetBuilder(container, "BigDataViewer " + views.format());
    builder.note(
        "No XML file describes "
            + container
            + ", so it has no voxel size, and setups of one size are taken as channels.");
    List<Integer> timePoints =
        views.setups().stream()
            .flatMap(setup -> views.timePoints(setup).stream())
            .distinct()
            .sorted()
            .toList();
    new BdvImages(container, views, timePoints, builder, partsMovedChannels)
        .add(views.setups().stream().map(ViewSetup::undescribed).toList());
    return dataset(builder, views);
  }

  /** Throws for a broken link, since ignoring the XML would silently lose the calibration. */
  private static boolean isFile(StoragePath path) {
    return path.localPath().filter(FolderEntries::isFolder).isEmpty() && path.isRegularFile();
  }

  private Dataset described(SpimData xml, Views views) {
    DatasetBuilder builder = new DatasetBuilder(xml.file(), "BigDataViewer " + views.format());
    new BdvImages(xml.file(), views, xml.timePoints(), builder, partsMovedChannels)
        .add(xml.setups());
    return dataset(builder, views).plusFiles(List.of(xml.file()));
  }

  private static Dataset dataset(DatasetBuilder builder, Views views) {
    views.files().forEach(builder::addFile);
    return builder.build();
  }
}
