# docker build -t parlor .
# docker run -d --restart on-failure:5 -e DISCORD_TOKEN -v parlor:/data parlor
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w ${VERSION:+-X main.version=$VERSION}" -o /out/parlor . \
    && mkdir /out/data

# This base has certificates and time zones, and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/parlor /usr/local/bin/parlor
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
# A number lets Kubernetes see that the user is not root.
USER 65532:65532
# parlor.db lands here, and a config.toml here is read.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/usr/local/bin/parlor"]
CMD ["serve"]
