FROM maven:3.10-eclipse-temurin-25 AS build
COPY . /source
WORKDIR /source
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress --projects launcher --also-make \
        -Dquick -Dmaven.test.skip -Ddistribution=dir package

FROM eclipse-temurin:25-jre
COPY --from=build /source/launcher/target/tallyline/tallyline /opt/tallyline
RUN useradd --system --no-create-home --uid 10001 tallyline
USER 10001
EXPOSE 8080
# The image has no curl, but bash can speak to a socket.
HEALTHCHECK --interval=5s --start-period=2m CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200'"]
ENV SERVER_ADDRESS=0.0.0.0
ENTRYPOINT ["/opt/tallyline/bin/tallyline"]
CMD ["--help"]
