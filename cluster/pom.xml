<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ziggurat</groupId>
    <artifactId>ziggurat-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ziggurat-cluster</artifactId>
  <name>Ziggurat cluster</name>
  <description>The jar for spark-submit.</description>

  <properties>
    <spark.home>${project.build.directory}/spark</spark.home>
    <!-- The tests share Spark's home and one large image. -->
    <test.forks>1</test.forks>
  </properties>

  <repositories>
    <!-- Spark's parent POM names a second repository. Declaring its id here switches it off. -->
    <repository>
      <id>gcs-maven-central-mirror</id>
      <url>https://repo.maven.apache.org/maven2</url>
      <releases>
        <enabled>false</enabled>
      </releases>
      <snapshots>
        <enabled>false</enabled>
      </snapshots>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.ziggurat</groupId>
      <artifactId>ziggurat-pipeline</artifactId>
      <version>${project.version}</version>
      <!--
        Spark has these, and its copies come first on a class path. The two codecs cannot be renamed,
        since they are native. So the jar uses Spark's, and the tests hold it to those versions.
      -->
      <exclusions>
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>jackson-core</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.github.luben</groupId>
          <artifactId>zstd-jni</artifactId>
        </exclusion>
        <exclusion>
          <groupId>at.yawk.lz4</groupId>
          <artifactId>lz4-java</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.tukaani</groupId>
          <artifactId>xz</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.ning</groupId>
          <artifactId>compress-lzf</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- For the command line alone. -->
      <groupId>org.ziggurat</groupId>
      <artifactId>ziggurat-app</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.ziggurat</groupId>
          <artifactId>ziggurat-viewer</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/ziggurat-cluster.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>org.ziggurat:ziggurat-app</artifact>
                  <includes>
                    <include>org/ziggurat/app/cli/**</include>
                    <include>org/ziggurat/app/data/**</include>
                    <include>org/ziggurat/app/queue/**</include>
                    <include>org/ziggurat/app/report/**</include>
                    <include>org/ziggurat/app/watch/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <!-- LWJGL's, for a Java whose classes this plug-in cannot read yet. -->
                    <exclude>META-INF/versions/27/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <!-- A cluster that reads S3 through Hadoop has an AWS SDK of its own. -->
                <relocation>
                  <pattern>software.amazon</pattern>
                  <shadedPattern>org.ziggurat.shaded.amazon</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>org.ziggurat.cluster.SparkMain</mainClass>
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.ziggurat</groupId>
          <artifactId>ziggurat-pipeline</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>spark-for-tests</id>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>provided</includeScope>
                  <outputDirectory>${spark.home}/jars</outputDirectory>
                  <silent>true</silent>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>default-test</id>
                <!-- Executors are sent the real jar, so the tests wait until there is one. -->
                <phase>integration-test</phase>
              </execution>
            </executions>
            <configuration>
              <argLine>${test.jvm} --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
                --add-opens=java.base/java.nio=ALL-UNNAMED</argLine>
              <!-- The app's jar would bring in all of the app's libraries, through its manifest. -->
              <classpathDependencyExcludes>org.ziggurat:ziggurat-app</classpathDependencyExcludes>
              <additionalClasspathElements>${project.basedir}/../app/target/classes</additionalClasspathElements>
              <systemPropertyVariables>
                <cluster.jar>${project.build.directory}/ziggurat-cluster.jar</cluster.jar>
              </systemPropertyVariables>
              <environmentVariables>
                <SPARK_HOME>${spark.home}</SPARK_HOME>
                <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
                <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
