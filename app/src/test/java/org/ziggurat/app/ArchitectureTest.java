package org.ziggurat.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ziggurat.util.Internal;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/testing/"))
          .importPackages("org.ziggurat");
  private static final String[] FRONT_ENDS = {"org.ziggurat.app..", "org.ziggurat.viewer.."};

  private static boolean isLibraryInternal(JavaClass type) {
    String name = type.getPackageName();
    return name.startsWith("org.ziggurat.")
        && !name.matches("org\\.ziggurat\\.(app|viewer)\\b.*")
        && isInternal(type);
  }

  private static boolean isInternal(JavaClass type) {
    return type.isAnnotatedWith(Internal.class)
        || type.getPackage().isAnnotatedWith(Internal.class);
  }

  @Test
  void theEngineKnowsNoFormat() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "org.ziggurat.engine..",
            "org.ziggurat.schedule..",
            "org.ziggurat.resample..",
            "org.ziggurat.image..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.ziggurat.format..", "org.ziggurat.codec..")
        .check(CLASSES);
  }

  @Test
  void theLibraryAndTheCommandLineNeedNoJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackages(FRONT_ENDS)
        .or()
        .resideInAPackage("org.ziggurat.app.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..")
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
    assertThat(isLibraryInternal(CLASSES.get("org.ziggurat.engine.Pass"))).isTrue();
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
