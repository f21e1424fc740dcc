<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyline</groupId>
    <artifactId>tallyline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ingest-service</artifactId>
  <description>Every way in for events: checks, normalises, keys and appends.</description>

  <dependencies>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>common-service</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ua-parser</groupId>
      <artifactId>uap-java</artifactId>
      <version>1.6.1</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-collections4</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
