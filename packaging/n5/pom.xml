<?xml version="1.0" encoding="UTF-8"?>
<!-- Fetches n5-zarr and what it needs for the GPL edition. It is no part of the default build. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.ziggurat</groupId>
  <artifactId>ziggurat-n5-bundle</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <repositories>
    <repository>
      <id>scijava</id>
      <url>https://maven.scijava.org/content/groups/public</url>
      <releases>
        <checksumPolicy>fail</checksumPolicy>
      </releases>
      <snapshots>
        <enabled>false</enabled>
      </snapshots>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.janelia.saalfeldlab</groupId>
      <artifactId>n5</artifactId>
      <version>4.0.2</version>
    </dependency>
    <dependency>
      <groupId>org.janelia.saalfeldlab</groupId>
      <artifactId>n5-zarr</artifactId>
      <version>2.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>junit,org.hamcrest</excludeGroupIds>
              <outputDirectory>${project.basedir}/../../app/target/plugins</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
