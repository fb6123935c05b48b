package org.pithmirror;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.pithmirror");

  @Test
  void dataFlowsOneWay() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name :
        List.of(
            "json",
            "protocol",
            "files",
            "run",
            "layout",
            "config",
            "input",
            "site",
            "output",
            "build",
            "remote",
            "serve",
            "bench",
            "cli")) {
      layers = layers.layer(name).definedBy("org.pithmirror." + name + "..");
    }
    layers
        .whereLayer("json")
        .mayNotAccessAnyLayer()
        .whereLayer("files")
        .mayNotAccessAnyLayer()
        .whereLayer("protocol")
        .mayOnlyAccessLayers("json")
        .whereLayer("config")
        .mayOnlyAccessLayers("json", "protocol", "files", "run", "layout")
        .whereLayer("input")
        .mayOnlyAccessLayers("json", "protocol", "files", "run", "layout", "config")
        .whereLayer("site")
        .mayOnlyAccessLayers("json", "protocol", "files", "run", "layout", "config", "input")
        .whereLayer("output")
        .mayOnlyBeAccessedByLayers("build", "cli")
        .whereLayer("build")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("remote")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("bench")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(CLASSES);
    slices().matching("org.pithmirror.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void trustDecisionsTouchNoFileOrNetwork() {
    noClasses()
        .that()
        .resideInAnyPackage("org.pithmirror.json", "org.pithmirror.protocol")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", "java.net..")
        .check(CLASSES);
  }

  @Test
  void publishedBytesNeverDependOnTheClock() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "org.pithmirror.json", "org.pithmirror.protocol", "org.pithmirror.site..")
        .should()
        .callMethodWhere(
            com.tngtech.archunit.base.DescribedPredicate.describe(
                "reads the clock",
                call -> Set.of("now", "currentTimeMillis", "nanoTime").contains(call.getName())))
        .check(CLASSES);
  }

  @Test
  void renderersAndBuildStepsWriteNothing() {
    noClasses()
        .that()
        .resideInAnyPackage("org.pithmirror.site..", "org.pithmirror.build", "org.pithmirror.serve")
        .should()
        .callMethodWhere(
            com.tngtech.archunit.base.DescribedPredicate.describe(
                "changes a file",
                call ->
                    call.getTargetOwner().isEquivalentTo(Files.class)
                        && call.getName().matches("(write|delete|move|copy|create|new).*")))
        .check(CLASSES);
  }

  @Test
  void onlyRemoteMakesRequests() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.pithmirror.remote")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hc..", "java.net.http..")
        .check(CLASSES);
  }
}
