package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// caches are the temporary stand-ins for the user's.
type caches struct {
	build, linter string
	config        string   // golangci-lint's
	compiled      []string // the build cache's files once all is compiled, sorted
}

func newCaches(root string) caches {
	return caches{build: filepath.Join(root, "build"), linter: filepath.Join(root, "linter"), config: filepath.Join(root, "golangci.yml")}
}

func (c caches) command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append(cmd.Environ(), "GOCACHE="+c.build, "GOCACHEPROG=", "PGXLINT_CACHE="+c.linter, "GOLANGCI_LINT_CACHE="+c.linter)
	return cmd
}

func (c caches) buildFiles() []string {
	files, _ := filepath.Glob(filepath.Join(c.build, "*", "*")) // the pattern is sound
	slices.Sort(files)
	return files
}

// reset forgets all but what was compiled. The build cache is where go vet keeps its results.
func (c caches) reset() error {
	err := os.RemoveAll(c.linter)
	for _, file := range c.buildFiles() {
		if _, keep := slices.BinarySearch(c.compiled, file); !keep {
			err = errors.Join(err, os.RemoveAll(file))
		}
	}
	return err
}
