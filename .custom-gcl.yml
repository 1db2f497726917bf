# `golangci-lint custom`, run in this directory, builds ./golangci-lint-pgx with the plugin inside.
# To keep this file in your service instead, set path to your clone of pgxlint, or replace it with a release's version.
version: v2.15.0
name: golangci-lint-pgx
plugins:
  - module: github.com/pgxlint/pgxlint
    import: github.com/pgxlint/pgxlint/plugin
    path: .
