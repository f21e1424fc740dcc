<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyline</groupId>
    <artifactId>tallyline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>fuzz-tests</artifactId>
  <description>Fuzz tests of the parsers. They have a JVM of their own, since Jazzer rewrites the classes in it.</description>

  <dependencies>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <!-- The kept inputs need no instrumentation, which takes seconds. -->
            <JAZZER_HOOKS>false</JAZZER_HOOKS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- -Dfuzz=40s looks for new inputs for that long per test. Without it, only the kept ones are run. -->
      <id>fuzz</id>
      <activation>
        <property>
          <name>fuzz</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <!-- Jazzer fuzzes one test in a JVM, so each class has one. -->
              <reuseForks>false</reuseForks>
              <argLine>-Xmx1g -XX:+UseSerialGC -XX:+EnableDynamicAgentLoading --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</argLine>
              <systemPropertyVariables>
                <jazzer.instrument>io.tallyline.**,org.springframework.scheduling.support.**</jazzer.instrument>
                <!-- Jazzer applies @Timeout to each input, where JUnit would apply it to the whole run. -->
                <junit.jupiter.execution.timeout.mode>disabled</junit.jupiter.execution.timeout.mode>
                <!-- No input becomes a pattern, and this check would compile each one again at every use. -->
                <jazzer.disabled_hooks>com.code_intelligence.jazzer.sanitizers.RegexInjection</jazzer.disabled_hooks>
              </systemPropertyVariables>
              <environmentVariables>
                <JAZZER_FUZZ>1</JAZZER_FUZZ>
                <JAZZER_HOOKS>true</JAZZER_HOOKS>
                <JAZZER_MAX_DURATION>${fuzz}</JAZZER_MAX_DURATION>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
