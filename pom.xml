<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.ziggurat</groupId>
  <artifactId>ziggurat-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Ziggurat</name>
  <description>Turns microscopy images of any size into multiscale pyramids, in one pass.</description>

  <licenses>
    <license>
      <name>BSD-2-Clause</name>
    </license>
  </licenses>

  <modules>
    <module>pipeline</module>
    <module>viewer</module>
    <module>app</module>
    <module>cluster</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <!-- -Dwarnings=-Xlint:-options lists every warning, where -Werror stops at the first file. -->
    <warnings>-Werror</warnings>
    <javafx.version>26.0.2</javafx.version>
    <!-- The JIT's thresholds are those of config/jvm.args, so it optimises little but the kernels. -->
    <test.jvm>--add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED
      --sun-misc-unsafe-memory-access=allow -XX:+UseSerialGC -Xmx2g
      -Djdk.util.jar.version=21 -XX:-UseProfiledLoopPredicate
      -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=2000
      -XX:Tier4CompileThreshold=200000 -XX:Tier4BackEdgeThreshold=400000</test.jvm>
    <!-- Processes, since some tests set system properties and so cannot share one with others. -->
    <test.forks>2</test.forks>
    <test.excluded>slow</test.excluded>
    <test.window>-Dglass.platform=headless -Dprism.order=sw</test.window>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <fork>true</fork>
            <compilerArgs>
              <arg>-J-XX:TieredStopAtLevel=1</arg>
              <arg>-J-XX:+UseSerialGC</arg>
              <arg>--add-modules=jdk.incubator.vector</arg>
              <arg>-Xlint:all,-incubating,-processing,-restricted,-classfile,-path</arg>
              <arg>${warnings}</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <argLine>${test.jvm} ${test.window}</argLine>
            <forkCount>${test.forks}</forkCount>
            <excludedGroups>${test.excluded}</excludedGroups>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <environmentVariables>
              <LC_ALL>C.UTF-8</LC_ALL>
              <!-- No test may find the user's keys, or any server but that of .ci/s3-server. -->
              <AWS_ACCESS_KEY_ID>ziggurat-test</AWS_ACCESS_KEY_ID>
              <AWS_SECRET_ACCESS_KEY>made-up-secret</AWS_SECRET_ACCESS_KEY>
              <AWS_REGION>us-east-1</AWS_REGION>
              <AWS_ENDPOINT_URL_S3>http://127.0.0.1:18333</AWS_ENDPOINT_URL_S3>
              <AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED>
              <AWS_CONFIG_FILE>${project.build.directory}/none</AWS_CONFIG_FILE>
              <AWS_SHARED_CREDENTIALS_FILE>${project.build.directory}/none</AWS_SHARED_CREDENTIALS_FILE>
            </environmentVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-site-plugin</artifactId>
          <version>3.22.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <!-- Maven prints this id when no JDK matches, so it carries the advice. -->
            <id>needs JDK 25: install Temurin 25 from adoptium.net, or point JAVA_HOME at one</id>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>[25,26)</version>
              <!-- Selects a toolchain even when Maven runs on 25, so that exec never uses the PATH. -->
              <useJdk>Never</useJdk>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Compiles and lints the benchmarks, which no other build needs. -->
    <profile>
      <id>bench</id>
      <modules>
        <module>pipeline/bench</module>
      </modules>
    </profile>

    <!-- Adds the tests that are tagged slow. Naming tests with -Dtest does so too. -->
    <profile>
      <id>slow</id>
      <activation>
        <property>
          <name>test</name>
        </property>
      </activation>
      <properties>
        <test.excluded/>
      </properties>
    </profile>

    <!-- The launcher builds with -Dmaven.test.skip, and so downloads none of this. -->
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.assertj</groupId>
          <artifactId>assertj-core</artifactId>
          <version>3.27.7</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>com.tngtech.archunit</groupId>
          <artifactId>archunit</artifactId>
          <version>1.5.1</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>

    <!-- Formatter, linter and type checker. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <format.mode>check</format.mode>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -Xep:RequireExplicitNullMarking:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true -Xep:EnumOrdinal:OFF</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                    <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                    <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                    <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
                  </compilerArgs>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>2.53.0</version>
                    </path>
                    <path>
                      <groupId>com.uber.nullaway</groupId>
                      <artifactId>nullaway</artifactId>
                      <version>0.14.4</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- Their own Maven plugins would run in Maven's JVM, which may be older than 25. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <inherited>false</inherited>
            <configuration>
              <executable>java</executable>
              <includePluginDependencies>true</includePluginDependencies>
            </configuration>
            <executions>
              <execution>
                <id>format</id>
                <phase>validate</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <arguments>
                    <argument>-XX:TieredStopAtLevel=1</argument>
                    <argument>-XX:+UseSerialGC</argument>
                    <argument>@config/javac-internals.args</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>config/FormatSources.java</argument>
                    <argument>${format.mode}</argument>
                  </arguments>
                </configuration>
              </execution>
              <execution>
                <id>checkstyle</id>
                <phase>validate</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <arguments>
                    <!-- It has one thread, so the optimising compiler gets another core. -->
                    <argument>-XX:+UseSerialGC</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>com.puppycrawl.tools.checkstyle.Main</argument>
                    <argument>-c=config/checkstyle.xml</argument>
                    <argument>--exclude-regexp=[\\/](target|\.git)$</argument>
                    <argument>.</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
            <dependencies>
              <dependency>
                <groupId>com.google.googlejavaformat</groupId>
                <artifactId>google-java-format</artifactId>
                <version>1.37.0</version>
              </dependency>
              <dependency>
                <groupId>com.puppycrawl.tools</groupId>
                <artifactId>checkstyle</artifactId>
                <version>14.4.0</version>
              </dependency>
            </dependencies>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
