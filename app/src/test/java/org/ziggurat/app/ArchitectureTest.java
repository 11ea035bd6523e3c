package org.ziggurat.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ziggurat.util.Internal;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              location -> !location.contains("/testing/") && !location.contains("-tests.jar"))
          .importPackages("org.ziggurat");
  private static final String[] FRONT_ENDS = {"org.ziggurat.app..", "org.ziggurat.viewer.."};

  /**
   * The layers of docs/architecture.md, from the top. A package uses only its own layer and those
   * below. {@code format.*} is every package below {@code format} that is not listed itself.
   */
  private static final List<String> LAYERS =
      List.of(
          "app",
          "app.cli app.window app.window.bench",
          "app.window.model app.instance",
          "app.watch",
          "app.queue app.objects",
          "app.data app.report",
          "viewer.*",
          "bench",
          "",
          "convert",
          "convert.verify convert.measure convert.size",
          "convert.s3",
          "convert.output",
          "convert.resume",
          "convert.input",
          "engine",
          "planner",
          "operation.*",
          "format.registry",
          "format.*",
          "format.kit",
          "format",
          "receipt measure",
          "codec.* kernel.*",
          "storage.remote",
          "storage",
          "plugin progress",
          "plan",
          "settings",
          "table",
          "image",
          "util.*",
          "error");

  /** The index of a class's layer, or -1. */
  private static int layerOf(JavaClass type) {
    String name = type.getPackageName().replaceFirst("^org\\.ziggurat\\.?", "");
    for (String pattern : List.of(name, name.replaceFirst("\\..*|$", ".*"))) {
      for (int layer = 0; layer < LAYERS.size(); layer++) {
        if (List.of(LAYERS.get(layer).split(" ")).contains(pattern)) {
          return layer;
        }
      }
    }
    return -1;
  }

  private static boolean isLibraryInternal(JavaClass type) {
    String name = type.getPackageName();
    return name.startsWith("org.ziggurat.")
        && !name.matches("org\\.ziggurat\\.(app|viewer)\\b.*")
        && !type.isEquivalentTo(Internal.class)
        && isInternal(type);
  }

  private static boolean isInternal(JavaClass type) {
    return type.isAnnotatedWith(Internal.class)
        || type.getPackage().isAnnotatedWith(Internal.class);
  }

  @Test
  void everyPackageHasALayerAndUsesNoneAboveIt() {
    assertThat(CLASSES).allMatch(type -> layerOf(type) >= 0);
    LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (int index = 0; index < LAYERS.size(); index++) {
      int layer = index;
      layers =
          layers
              .layer("<" + LAYERS.get(layer) + ">")
              .definedBy(
                  describe(
                      LAYERS.get(layer),
                      (JavaClass type) ->
                          type.getName().startsWith("org.ziggurat.") && layerOf(type) == layer));
    }
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      String[] above =
          LAYERS.subList(0, layer + 1).stream()
              .map(name -> "<" + name + ">")
              .toArray(String[]::new);
      layers = layers.whereLayer(above[layer]).mayOnlyBeAccessedByLayers(above);
    }
    layers.check(CLASSES);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            CLASSES.stream()
                .filter(
                    type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .map(JavaClass::getSimpleName))
        .doesNotHaveDuplicates();
  }

  @Test
  void theEngineAndThePlannerKnowNoFormat() {
    noClasses()
        .that()
        .resideInAnyPackage("org.ziggurat.engine", "org.ziggurat.planner")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.ziggurat.format.*..", "org.ziggurat.codec..")
        .check(CLASSES);
  }

  @Test
  void theLibraryTheCommandLineAndTheQueueNeedNoJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackages(FRONT_ENDS)
        .or()
        .resideInAnyPackage(
            "org.ziggurat.app.cli",
            "org.ziggurat.app.watch",
            "org.ziggurat.app.queue",
            "org.ziggurat.app.data",
            "org.ziggurat.app.report")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..")
        .check(CLASSES);
  }

  @Test
  void theWindowsModelsKnowNoControls() {
    noClasses()
        .that()
        .resideInAnyPackage("org.ziggurat.app.window.model", "org.ziggurat.app.objects")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx.scene..", "javafx.stage..", "atlantafx..", "org.controlsfx..")
        .check(CLASSES);
  }

  @Test
  void theViewerKnowsNothingOfConversion() {
    noClasses()
        .that()
        .resideInAPackage("org.ziggurat.viewer..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.ziggurat", "org.ziggurat.plan", "org.ziggurat.progress", "org.ziggurat.app..")
        .check(CLASSES);
  }

  /**
   * The engine is internal, so this leaves both with the one way in: a Job given to a Conversion.
   */
  @Test
  void theWindowAndTheCommandLineUseOnlyThePublicApi() {
    assertThat(isLibraryInternal(CLASSES.get("org.ziggurat.engine.PyramidBuilder"))).isTrue();
    noClasses()
        .that()
        .resideInAnyPackage(FRONT_ENDS)
        .should()
        .dependOnClassesThat(
            describe("are internal to the library", ArchitectureTest::isLibraryInternal))
        .check(CLASSES);
  }

  @Test
  void thePublicApiShowsNoInternalType() {
    List<String> leaks =
        CLASSES.stream()
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC) && !isInternal(type))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .filter(
                member ->
                    member.getAllInvolvedRawTypes().stream()
                        .anyMatch(ArchitectureTest::isLibraryInternal))
            .map(Object::toString)
            .toList();
    assertThat(leaks).isEmpty();
  }
}
