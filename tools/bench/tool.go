package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// The tools, as the table names them.
const (
	ours     = "pgxlint"
	golangci = "golangci-lint"
	vet      = "go vet"
	pgxvet   = "pgxvet"
)

// A tool is a linter with its arguments. All of them analyse tests, since go vet always does.
type tool struct {
	name, path string
	args       []string
	findings   int    // the exit code that means findings, not failure
	config     string // golangci-lint's
	server     bool   // it is a language server
}

// golangciConfig turns on the three linters that are nearest to pgxlint's rules.
const golangciConfig = `version: "2"
linters:
  default: none
  enable: [govet, sqlclosecheck, rowserrcheck]
  settings:
    govet: {disable-all: true, enable: [lostcancel]}
`

func golangciTool(name, path, config string) tool {
	return tool{name: name, path: path, args: []string{"run", "--allow-parallel-runners"}, findings: 1, config: config}
}

// peerTools returns pgxlint and those of its peers that have a command.
func peerTools(oursPath, golangciPath, pgxvetPath string) []tool {
	return slices.DeleteFunc([]tool{
		{name: ours, path: oursPath, findings: 1},
		golangciTool(golangci, golangciPath, golangciConfig),
		{name: vet, path: "go", args: []string{"vet", "-lostcancel"}, findings: 1},
		{name: pgxvet, path: pgxvetPath, findings: 3},
	}, func(t tool) bool { return t.path == "" && t.name != ours })
}

// locate makes the tools' paths absolute, for they run in the module's directory.
func locate(tools []tool) error {
	for i := range tools {
		path, err := exec.LookPath(tools[i].path)
		if err == nil {
			tools[i].path, err = filepath.Abs(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A sample is the cost of one run.
type sample struct {
	wall   time.Duration
	memory int64 // bytes at the peak of its largest process; 0 if unknown
}

// time runs a tool on the whole module.
func (t tool) time(ctx context.Context, dir string, in caches) (sample, error) {
	args := slices.Clone(t.args)
	if t.config != "" {
		if err := os.WriteFile(in.config, []byte(t.config), 0o600); err != nil {
			return sample{}, err
		}
		args = append(args, "--config", in.config)
	}
	cmd := in.command(ctx, dir, t.path, append(args, "./...")...)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	switch {
	case ctx.Err() != nil:
		return sample{}, ctx.Err()
	case err != nil && cmd.ProcessState.ExitCode() != t.findings:
		return sample{}, fmt.Errorf("%s: %w\n%s", t.name, err, out)
	}
	return sample{wall, peakMemory(cmd.ProcessState)}, nil
}
