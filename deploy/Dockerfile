# From the repository's root: docker build -f deploy/Dockerfile -t quickening .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY bot bot
COPY rules rules
COPY storage storage
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags="-s -w -X main.version=$VERSION" -o /out/quickening ./cmd/quickening \
 && mkdir -m 700 /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/quickening /quickening
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV QUICKENING_DB=/data/quickening.db QUICKENING_LISTEN=127.0.0.1:8080 TMPDIR=/data
HEALTHCHECK --interval=60s --timeout=10s --start-period=60s CMD ["/quickening", "health"]
ENTRYPOINT ["/quickening"]
CMD ["run"]
