<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shadowring</groupId>
    <artifactId>shadowring-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>shadowring-core</artifactId>
  <name>Shadowring core</name>
  <description>The replication engine: layouts, world, connections, wire format and replica.</description>

  <properties>
    <test.flags>-Dshadowring.checkAddresses=true</test.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.shadowring</groupId>
      <artifactId>shadowring-offheap</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>only-offheap-and-agrona</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <excludes>
                    <exclude>*:*:*:*:compile</exclude>
                    <exclude>*:*:*:*:runtime</exclude>
                  </excludes>
                  <includes>
                    <include>io.shadowring:shadowring-offheap</include>
                    <include>org.agrona:agrona</include>
                  </includes>
                  <message>At run time, core may need only offheap and Agrona.</message>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
