<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tallyline</groupId>
    <artifactId>tallyline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bench</artifactId>
  <description>Benchmarks beside their peers.</description>

  <dependencies>
    <dependency>
      <!-- For its API client. The services run in a process of their own. -->
      <groupId>io.tallyline</groupId>
      <artifactId>launcher</artifactId>
      <exclusions>
        <exclusion>
          <groupId>io.tallyline</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>common-events</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>local-servers</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tallyline</groupId>
      <artifactId>push-stand-ins</artifactId>
    </dependency>

    <dependency>
      <groupId>com.rabbitmq</groupId>
      <artifactId>amqp-client</artifactId>
    </dependency>

    <!-- The peers -->
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.kagkarlsson</groupId>
      <artifactId>db-scheduler</artifactId>
      <version>16.7.1</version>
    </dependency>
    <dependency>
      <groupId>org.jobrunr</groupId>
      <artifactId>jobrunr</artifactId>
      <version>8.7.0</version>
    </dependency>
    <dependency>
      <groupId>io.temporal</groupId>
      <artifactId>temporal-sdk</artifactId>
      <version>1.42.0</version>
    </dependency>
  </dependencies>
</project>
