// Pgxlint checks how a Go service uses pgx and pgxpool. Run pgxlint -h for its usage.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/atomicfile"
	"github.com/pgxlint/pgxlint/internal/report"
)

// The exit codes.
const (
	exitClean = iota
	exitFindings
	exitFailed // or incomplete
)

// errFindings ends a run that worked and found something.
var errFindings = errors.New("there are findings")

var errInterrupted = errors.New("interrupted")

// windDown is how long an interrupted command may take to stop its children and clean up.
const windDown = 200 * time.Millisecond

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	done := make(chan error, 1)
	go func() { done <- run(ctx, os.Args[1:]) }()

	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(windDown):
		}
	}
	if ctx.Err() != nil {
		err = errInterrupted
	}
	stop()
	atomicfile.Stop()
	os.Exit(exitCode(err))
}

// run dispatches to a subcommand, or lints.
func run(ctx context.Context, args []string) error {
	if len(args) > 0 && subcommands[args[0]] != nil {
		return guard(func() error { return subcommands[args[0]](ctx, args[1:]) })
	}
	return lint(ctx, args)
}

// guard turns a panic into an error.
func guard(action func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return action()
}

// exitCode also tells the user of an error.
func exitCode(err error) int {
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	}
	for line := range strings.Lines(err.Error()) {
		note("%s", strings.ReplaceAll(strings.TrimSpace(line), "\t", " "))
	}
	return exitFailed
}

// note writes a line to stderr, with short paths and no password.
func note(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	if dir, err := os.Getwd(); err == nil && filepath.Dir(dir) != dir {
		line = strings.ReplaceAll(" "+line, " "+dir+string(filepath.Separator), " ")[1:]
	}
	fmt.Fprintln(os.Stderr, "pgxlint:", report.Printable(analyzers.Redact(line)))
}

// release is set by the linker, in the binaries of a release.
var release string

// version is the release's, or else what the go command derived from the module's version or the clone's commit.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printVersion() error {
	_, err := fmt.Printf("pgxlint %s, built with %s\n", version(), runtime.Version())
	return err
}
