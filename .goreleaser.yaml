# The release's archives; see docs/releasing.md. action/install.sh relies on their names.
# One commit and one Go give the same bytes anywhere, so no time, owner, mode or flag comes from the machine.
version: 2
project_name: pgxlint

env: [CGO_ENABLED=0, GOFLAGS=-mod=readonly, GOWORK=off]

builds:
  - &command
    id: pgxlint
    main: ./cmd/pgxlint
    binary: pgxlint
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *command
    id: pgxvet
    main: ./cmd/pgxvet
    binary: pgxvet

archives:
  - name_template: "pgxlint_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    builds_info: { owner: root, group: root, mode: 0755 }
    files:
      - src: "{README.md,CHANGELOG.md,LICENSE*,NOTICE*}"
        info: { owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}" }

checksum:
  name_template: checksums.txt

# CHANGELOG.md has the notes, so the list of commits is left out.
changelog:
  disable: true
