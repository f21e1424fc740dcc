<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyline</groupId>
    <artifactId>tallyline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>notifier-service</artifactId>
  <description>Alerts, monitors, the digest, channels and push campaigns.</description>

  <dependencies>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>common-processing</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.angus</groupId>
      <artifactId>angus-mail</artifactId>
    </dependency>
    <dependency>
      <groupId>com.eatthepath</groupId>
      <artifactId>pushy</artifactId>
      <version>0.15.4</version>
    </dependency>
    <dependency>
      <groupId>com.google.auth</groupId>
      <artifactId>google-auth-library-oauth2-http</artifactId>
      <version>1.61.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>local-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>push-stand-ins</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.icegreen</groupId>
      <artifactId>greenmail-junit5</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
