<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pgo</groupId>
    <artifactId>pgo-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>pgo-cli</artifactId>
  <description>The pgo command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.pgo</groupId>
      <artifactId>profile-format</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pgo</groupId>
      <artifactId>profile-collector</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pgo</groupId>
      <artifactId>profile-diff</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pgo</groupId>
      <artifactId>profile-merge</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pgo</groupId>
      <artifactId>profile-interop</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pgo</groupId>
      <artifactId>profile-report</artifactId>
    </dependency>
  </dependencies>
</project>
