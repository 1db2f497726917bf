package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/project"
)

// Env holds the settings of the go command that decide which files make up a package.
type Env map[string]string

var envNames = strings.Fields(`CGO_ENABLED GO111MODULE GOARCH GOCACHE GOEXPERIMENT GOFIPS140 GOFLAGS GOMOD GOMODCACHE GOOS GOROOT
	GOVERSION GOWORK GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM`)

func (q Query) env(ctx context.Context) (Env, error) {
	out, _, err := q.run(ctx, append([]string{"env", "-json"}, envNames...))
	if err != nil {
		return nil, err
	}
	var env Env
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	if env["GOMOD"] == os.DevNull {
		env["GOMOD"] = ""
	}
	if env["GOWORK"] == "off" {
		env["GOWORK"] = ""
	}
	if env["GOMOD"] == "" && env["GOWORK"] == "" {
		return nil, fmt.Errorf("no Go module: found no go.mod in %s or above it", q.Dir)
	}
	return env, checkToolchain(env["GOVERSION"])
}

// checkToolchain refuses a Go whose standard library this build cannot read. The advice names
// GOTOOLCHAIN because outside the project, which may have chosen that Go, the older one builds again.
func checkToolchain(toolchain string) error {
	theirs, ours := language(toolchain), language(runtime.Version())
	if ours == "" || version.Compare(theirs, ours) <= 0 {
		return nil
	}
	// Only a release can be fetched. A suffix, as in "go1.27.1-X:experiment", marks a custom build.
	release, _, _ := strings.Cut(strings.Fields(toolchain)[0], "-")
	if !version.IsValid(release) || release == theirs {
		release = "local"
	}
	module, _, _ := strings.Cut(reflect.TypeFor[Env]().PkgPath(), "/internal/")
	return fmt.Errorf("this code builds with %s, but pgxlint was built with %s; download a newer release, or run: GOTOOLCHAIN=%s go install %s/cmd/...@latest",
		theirs, ours, release, module)
}

// language returns the "go1.N" of a toolchain's version.
func language(toolchain string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(toolchain, "devel "), " ")
	return version.Lang(name)
}

// isFixed reports whether path lies in the module cache or in a released Go, where files never change.
func (e Env) isFixed(path string) bool {
	return project.Within(e["GOMODCACHE"], path) ||
		project.Within(filepath.Join(e["GOROOT"], "src"), path) && !strings.Contains(e["GOVERSION"], "devel")
}

// list runs "go list" with the query's tags and overlay.
func (g *Graph) list(ctx context.Context, flags, patterns []string) (stdout []byte, stderr string, err error) {
	args := slices.Concat([]string{"list", "-pgo=off", "-buildvcs=false"}, flags)
	if g.Tags != "" {
		args = append(args, "-tags="+g.Tags)
	}
	if len(g.Overlay) > 0 || g.Env.flag("overlay") != "" {
		dir, err := os.MkdirTemp("", "pgxlint-overlay")
		if err != nil {
			return nil, "", err
		}
		defer os.RemoveAll(dir)
		index, err := g.Files.writeOverlay(dir)
		if err != nil {
			return nil, "", err
		}
		if args = append(args, "-overlay="+index); g.outdatesVendor() {
			args = append(args, "-mod=readonly")
		}
	}
	return g.run(ctx, slices.Concat(args, []string{"--"}, patterns), g.Env.sparingIndex()...)
}

// sparingIndex keeps the go command from indexing every package of every module, if its cache
// is empty. That pays only from the second list on, and we remember the first.
func (e Env) sparingIndex() []string {
	if sample, err := os.Open(filepath.Join(e["GOCACHE"], "00")); err == nil { // one of its 256 directories
		defer sample.Close()
		if entries, _ := sample.Readdirnames(1); len(entries) > 0 {
			return nil
		}
	}
	return []string{"GODEBUG=goindex=0," + os.Getenv("GODEBUG")}
}

func (q Query) run(ctx context.Context, args []string, env ...string) (stdout []byte, stderr string, err error) {
	var messages bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = q.Dir, &messages
	cmd.Env = append([]string{"GOGC=400"}, cmd.Environ()...) // a short life is not worth collecting for
	cmd.Env = append(cmd.Env, env...)
	if q.NoWorkspace {
		cmd.Env = append(cmd.Env, "GOWORK=off")
	}
	stdout, err = cmd.Output()
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case err != nil && messages.Len() > 0:
		err = errors.New(oneLine(messages.String()))
	case err != nil:
		err = fmt.Errorf("cannot run go: %w", err)
	}
	return stdout, messages.String(), err
}

// oneLine folds a message of the go command, less its reports of progress.
func oneLine(message string) string {
	var words []string
	for line := range strings.Lines(message) {
		if !strings.HasPrefix(line, "go: downloading ") {
			words = append(words, strings.Fields(line)...)
		}
	}
	return strings.Join(words, " ")
}
