# `goreleaser release --snapshot --clean` builds the archives in dist/ and
# publishes nothing.
version: 2
project_name: parlor

builds:
  - env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets:
      - linux_amd64
      - linux_arm64
      - linux_arm_7
      - darwin_amd64
      - darwin_arm64
      - windows_amd64

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - config.example.toml
      - deploy/parlor.service
      - docs

checksum:
  name_template: checksums.txt

release:
  draft: true
