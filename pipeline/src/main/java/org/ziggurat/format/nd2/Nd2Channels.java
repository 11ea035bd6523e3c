package org.ziggurat.format.nd2;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;

/** The channels and the optics that an ND2 states for its first frame. */
final class Nd2Channels {
  /** OME's words for bits of a plane's modality, of which the first that is set counts. */
  private static final List<Map.Entry<Integer, String>> MODES =
      List.of(
          Map.entry(0x10000, "MultiPhotonMicroscopy"),
          Map.entry(0x20000, "TIRF"),
          Map.entry(0xC000, "StructuredIllumination"),
          Map.entry(0x200, "LaserScanningConfocalMicroscopy"),
          Map.entry(0x400, "SpinningDiskConfocal"),
          Map.entry(0x1800, "SweptFieldConfocal"),
          Map.entry(0x2, "BrightField"),
          Map.entry(0x100, "WideField"));

  private static final List<Map.Entry<Integer, String>> CONTRASTS =
      List.of(
          Map.entry(0x10, "Phase"),
          Map.entry(0x20, "DIC"),
          Map.entry(0x2, "Brightfield"),
          Map.entry(0x1, "Fluorescence"));

  private static final Pattern MAGNIFICATION = Pattern.compile("\\b(\\d{1,3}(\\.\\d{1,2})?)[xX]");

  private Nd2Channels() {}

  static ImageInfo describe(ImageInfo frame, Nd2Contents contents) {
    List<Clx> planes = Nd2Contents.planes(contents.picture(), frame.shape().c());
    List<Channel> channels = new ArrayList<>(frame.channels());
    int c = 0;
    for (int index = 0; index < planes.size(); index++) {
      Clx plane = planes.get(index);
      long samples = Nd2Contents.channelsOf(plane);
      String name =
          plane.text("sDescription").isEmpty()
              ? plane.text("sOpticalConfigName")
              : plane.text("sDescription");
      Optics optics =
          opticsOf(plane, index, planes.size(), settingOf(contents.picture(), index, plane));
      for (int sample = 0; sample < samples; sample++, c++) {
        Channel channel = samples == 3 ? Channel.RGB.get(sample) : channels.get(c);
        if (samples == 1) {
          channel = name.isEmpty() ? channel : channel.withName(name);
          // Red is the lowest byte. Black stands for no colour.
          int rgb = Integer.reverseBytes((int) plane.whole("uiColor")) >>> 8;
          channel = rgb == 0 ? channel : channel.withRgb(rgb);
        } else if (planes.size() > 1) {
          channel = channel.withName((name + " " + channel.name()).strip());
        }
        int stored = samples == 3 ? c + 2 - 2 * sample : c;
        channels.set(c, channel.withOptics(optics).withDisplay(display(contents, stored)));
      }
    }
    ImageInfo info = frame.withChannels(channels).withMetadata(m -> m.optics(objective(contents)));
    return planes.size() == 1 && channels.size() == 3 ? info.withKind(ImageInfo.Kind.RGB) : info;
  }

  private static ChannelDisplay display(Nd2Contents contents, int component) {
    Clx range =
        contents
            .display()
            .get("m_sLutParam")
            .get("sCompLutParam")
            .get(String.format(Locale.ROOT, "a%02d", component));
    String prefix = contents.type().isFloat() ? "f" : "ui";
    return contents.display().number("m_bViewLut") > 0
        ? ChannelDisplay.USUAL.withRange(
            range.number(prefix + "MinSrc"), range.number(prefix + "MaxSrc"))
        : ChannelDisplay.USUAL;
  }

  /** The settings of the camera and the objective, which planes may share. */
  private static Clx settingOf(Clx picture, int index, Clx plane) {
    Clx all = picture.get("sPicturePlanes").get("sSampleSetting");
    long stated = plane.whole("uiSampleIndex");
    Clx own = all.get("a" + (stated > 0 ? stated : index));
    return own.isEmpty() ? all.get("a0") : own;
  }

  private static Optics opticsOf(Clx plane, int index, int planes, Clx setting) {
    Clx camera = setting.get("pCameraSetting");
    Clx oldCamera = plane.get("sCameraSetting");
    Clx format = camera.get("FormatQuality").get("fmtDesc");
    long across =
        (long) firstPositive(format.number("dBinningX"), oldCamera.number("dCamBinningX"));
    long down = (long) firstPositive(format.number("dBinningY"), oldCamera.number("dCamBinningY"));
    long modality = plane.whole("uiModalityMask");
    Clx probe = plane.get("pFluorescentProbe");
    Clx filter =
        plane.get("pFilterPath").get("m_pFilter").children().stream()
            .findFirst()
            .orElse(Clx.ABSENT);
    Optics optics =
        Optics.NONE
            .with(
                Quantity.EXPOSURE,
                firstPositive(setting.number("dExposureTime"), oldCamera.number("dExposure")) / 1e3)
            .with(Quantity.PINHOLE_SIZE, plane.number("dPinholeDiameter"))
            .with(Term.FLUOROPHORE, probe.text("m_sName"))
            .with(Term.ACQUISITION_MODE, wordFor(modality, MODES))
            .with(Term.CONTRAST_METHOD, wordFor(modality, CONTRASTS))
            // A camera's other names hold its serial number.
            .with(Term.DETECTOR_MODEL, camera.text("CameraFamilyName").replace("N/A", ""))
            .with(Term.BINNING, across > 0 && down > 0 ? across + "x" + down : "");
    if (Nd2Contents.channelsOf(plane) > 1) {
      return optics;
    }
    Clx excitation = filter.get("m_ExcitationSpectrum");
    Clx emission = filter.get("m_EmissionSpectrum");
    return optics
        .with(
            Quantity.EXCITATION_WAVELENGTH,
            firstPositive(
                wavelength(probe.get("m_ExcitationSpectrum"), index, planes),
                wavelength(excitation, index, planes)))
        .with(
            Quantity.EMISSION_WAVELENGTH,
            firstPositive(
                wavelength(probe.get("m_EmissionSpectrum"), index, planes),
                wavelength(emission, index, planes)))
        .with(Quantity.EXCITATION_CUT_IN, edge(excitation, 2))
        .with(Quantity.EXCITATION_CUT_OUT, edge(excitation, 3))
        .with(Quantity.EMISSION_CUT_IN, edge(emission, 2))
        .with(Quantity.EMISSION_CUT_OUT, edge(emission, 3));
  }

  /**
   * The middle of a band, or the peak of a curve. A confocal lists all its lasers for each plane,
   * as points of type 4, and they can be told apart only if there is one for each.
   */
  private static double wavelength(Clx spectrum, int index, int planes) {
    List<Clx> points = spectrum.get("pPoint").children();
    if (points.size() > 1 && points.stream().allMatch(point -> point.whole("eType") == 4)) {
      return points.size() == planes ? nanometres(points.get(index)) : Double.NaN;
    }
    double peak =
        points.stream()
            .filter(point -> point.whole("eType") != 2 && point.whole("eType") != 3)
            .max(Comparator.comparingDouble(point -> point.number("dTValue")))
            .map(Nd2Channels::nanometres)
            .orElse(Double.NaN);
    return firstPositive((edge(spectrum, 2) + edge(spectrum, 3)) / 2, peak);
  }

  /** A spectrum's only rising (2) or falling (3) edge. */
  private static double edge(Clx spectrum, int type) {
    List<Clx> edges =
        spectrum.get("pPoint").children().stream()
            .filter(point -> point.whole("eType") == type)
            .toList();
    return edges.size() == 1 ? nanometres(edges.getFirst()) : Double.NaN;
  }

  private static double nanometres(Clx point) {
    return firstPositive(point.number("dWavelength"), point.number("uiWavelength"));
  }

  private static Optics objective(Nd2Contents contents) {
    Clx picture = contents.picture();
    Clx setting = settingOf(picture, 0, Clx.ABSENT).get("pObjectiveSetting");
    String name =
        Stream.of(
                picture.text("wsObjectiveName"),
                setting.text("wsObjectiveName"),
                contents.calibration().text("sObjective"))
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("");
    Matcher named = MAGNIFICATION.matcher(name);
    return Optics.NONE
        .with(Term.OBJECTIVE_MODEL, name)
        .with(
            Quantity.MAGNIFICATION,
            firstPositive(
                picture.number("dObjectiveMag"),
                setting.number("dObjectiveMag"),
                named.find() ? Double.parseDouble(named.group(1)) : 0))
        .with(
            Quantity.NUMERICAL_APERTURE,
            firstPositive(picture.number("dObjectiveNA"), setting.number("dObjectiveNA")))
        .with(
            Quantity.REFRACTIVE_INDEX,
            firstPositive(picture.number("dRefractIndex1"), setting.number("dRefractIndex")));
  }

  private static String wordFor(long modality, List<Map.Entry<Integer, String>> words) {
    return words.stream()
        .filter(word -> (modality & word.getKey()) != 0)
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  /** Files put 0 or -1 for what they do not know. */
  static double firstPositive(double... values) {
    return DoubleStream.of(values).filter(value -> value > 0).findFirst().orElse(Double.NaN);
  }
}
