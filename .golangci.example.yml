# pgxlint inside golangci-lint. Copy this file to your service as .golangci.yml, or merge
# it into the one you have. It needs a golangci-lint that was built with the plugin
# (docs/golangci-lint.md); a stock one answers "plugin not found".
version: "2"

linters:
  # The standard linters stay on.
  enable:
    - pgxlint

  settings:
    custom:
      pgxlint:
        type: module
        description: Checks how a service uses pgx and pgxpool.
        original-url: https://github.com/pgxlint/pgxlint
        # While this is empty, the plugin reads .pgxlint.yml, as the command and the editor do.
        settings: {}

    errcheck:
      # pgxlint's fixes defer these calls. After a Commit, Rollback only returns ErrTxClosed.
      exclude-functions:
        - (github.com/jackc/pgx/v5.Tx).Rollback
        - (github.com/jackc/pgx/v4.Tx).Rollback
        - (*github.com/jackc/pgx/v5.Conn).Close
        - (*github.com/jackc/pgx/v4.Conn).Close

  exclusions:
    rules:
      # The same calls on a wrapper or an interface of your own.
      - linters: [errcheck]
        source: '^\s*defer \S+\.(Rollback\(.*|Close\(.+)\)'
      # ctxcancel reports these too, and also follows wrappers.
      - linters: [govet]
        text: "^lostcancel:"

output:
  formats:
    text:
      # golangci-lint masks nothing, and the line of a finding may hold a password.
      print-issued-lines: false

issues:
  # By default golangci-lint shows one finding per line, 3 with the same text and 50 per linter.
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
