#!/usr/bin/env bash
# Builds a release archive in dist/ for each OS/ARCH named, or for all of them.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(git describe --tags --always --dirty)
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
for target in "$@"; do
  name="quickening-$version-${target/\//-}"
  mkdir -p "dist/$name"
  CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} \
    go build -trimpath -ldflags="-s -w -X main.version=$version" -o "dist/$name/" ./cmd/quickening
  cp -R README.md CHANGELOG.md .env.example docs deploy "dist/$name/"
  tar -C dist -czf "dist/$name.tar.gz" "$name"
  rm -r "dist/$name"
  echo "dist/$name.tar.gz"
done
