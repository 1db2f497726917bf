# The checks on pgxlint's own code. To use pgxlint as a plugin, see .golangci.example.yml.
version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - gocyclo
    - intrange
    - makezero
    - misspell
    - modernize
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # The layers of docs/architecture.md, lowest first. None imports a later one.
    depguard:
      rules:
        # What reads SQL knows no Go, and only it has the parser.
        sql:
          list-mode: strict
          files: ["**/internal/sql/*/*.go", "!$test"]
          allow: [
            $gostd, github.com/sqlc-dev/oliphant, google.golang.org/protobuf, golang.org/x/sync, golang.org/x/text, go.yaml.in/yaml/v3,
            github.com/pgxlint/pgxlint/internal/project,
            &sql github.com/pgxlint/pgxlint/internal/sql/,
            &english github.com/pgxlint/pgxlint/internal/english,
            &nearest github.com/pgxlint/pgxlint/internal/nearest,
          ]
        base:
          list-mode: strict
          files: ["**/analyzers/internal/{incomplete,list,ssautil}/*.go", "!$test"]
          allow: [$gostd, &tools golang.org/x/tools]
        # The model knows no heap, and the heap no resource.
        model-and-heap:
          list-mode: strict
          files: ["**/analyzers/internal/{model,heap}/*.go", "!$test"]
          allow: [
            $gostd, *tools,
            &incomplete github.com/pgxlint/pgxlint/analyzers/internal/incomplete,
            &list github.com/pgxlint/pgxlint/analyzers/internal/list,
            &sqltext github.com/pgxlint/pgxlint/internal/sql/sqltext,
            &ssautil github.com/pgxlint/pgxlint/analyzers/internal/ssautil,
          ]
        reading:
          list-mode: strict
          files: ["**/analyzers/internal/{horizon,source,bodies}/*.go", "!$test"]
          allow: [
            $gostd, *tools, *incomplete, *list, *sqltext, *ssautil,
            &model github.com/pgxlint/pgxlint/analyzers/internal/model,
            &horizon github.com/pgxlint/pgxlint/analyzers/internal/horizon,
            &source github.com/pgxlint/pgxlint/analyzers/internal/source,
          ]
        one-function:
          list-mode: strict
          files: ["**/analyzers/internal/{origin,contexts,errfate,paths}/*.go", "!$test"]
          allow: [
            $gostd, *tools, *incomplete, *list, *sqltext, *ssautil, *model,
            &origin github.com/pgxlint/pgxlint/analyzers/internal/origin,
          ]
        calls:
          list-mode: strict
          files: ["**/analyzers/internal/{calls,wiring,route}/*.go", "!$test"]
          allow: [
            $gostd, *tools, *incomplete, *list, *sqltext, *ssautil, *model, *source, *origin,
            &bodies github.com/pgxlint/pgxlint/analyzers/internal/bodies,
            &calls github.com/pgxlint/pgxlint/analyzers/internal/calls,
            *nearest,
            &moduleview github.com/pgxlint/pgxlint/internal/moduleview,
          ]
        # The engine for objects knows no rule.
        objects:
          list-mode: strict
          files: ["**/analyzers/internal/{summary,effects,lifetime,pools,export,ports}/*.go", "!$test"]
          allow: [
            $gostd, *tools, *incomplete, *list, *sqltext, *ssautil, *model, *origin, *calls, *moduleview,
            &route github.com/pgxlint/pgxlint/analyzers/internal/route,
            &heap github.com/pgxlint/pgxlint/analyzers/internal/heap,
            &contexts github.com/pgxlint/pgxlint/analyzers/internal/contexts,
            &errfate github.com/pgxlint/pgxlint/analyzers/internal/errfate,
            &paths github.com/pgxlint/pgxlint/analyzers/internal/paths,
            &summary github.com/pgxlint/pgxlint/analyzers/internal/summary,
            &effects github.com/pgxlint/pgxlint/analyzers/internal/effects,
            &lifetime github.com/pgxlint/pgxlint/analyzers/internal/lifetime,
            &pools github.com/pgxlint/pgxlint/analyzers/internal/pools,
          ]
        texts:
          list-mode: strict
          files: ["**/analyzers/internal/{symbolic,provenance}/*.go", "!$test"]
          allow: [
            $gostd, *tools, *incomplete, *list, *sql, *ssautil, *model, *source, *origin, *calls, *moduleview, *route,
            &wiring github.com/pgxlint/pgxlint/analyzers/internal/wiring,
          ]
        reporting:
          list-mode: strict
          files: ["**/analyzers/internal/{rule,edit}/*.go", "!$test"]
          allow: [
            $gostd, *tools, *incomplete, *list, *sqltext, *ssautil, *model, *horizon, *source, *bodies,
            &edit github.com/pgxlint/pgxlint/analyzers/internal/edit,
          ]
        # Views and rules. A rule imports no other rule and no driver; all of them build in every host.
        rules:
          list-mode: strict
          files: ["**/analyzers/*/**", "!$test"]
          allow: [
            $gostd, *tools, github.com/pgxlint/pgxlint/analyzers/internal/, github.com/pgxlint/pgxlint/internal/dsn, github.com/pgxlint/pgxlint/internal/litpos,
            *moduleview, *sql, *english, *nearest,
          ]
    gocyclo:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/pgxlint/pgxlint]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
