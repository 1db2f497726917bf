// Package goplsbuild builds a gopls with pgxlint's analyzers inside: no release of gopls loads any but its own.
package goplsbuild

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/pgxlint/pgxlint"
)

// Name differs from gopls's, so that an editor's update cannot replace the binary.
const Name = "gopls-pgxlint"

// The hooks are formats, which take the path of this module.
const (
	// hook adds the analyzers to gopls.
	hook = `package settings

import pgxlint "%s/plugin/gopls"

func init() {
	for _, a := range pgxlint.Analyzers() {
		AllAnalyzers = append(AllAnalyzers, &Analyzer{analyzer: a})
	}
}
`

	// keyHook adds the declared libraries, and for an open package the module view, to its cache key, in place of the one call that makes those.
	keyHook = `package cache

import (
	pgxlint "%s/plugin/gopls"
	"golang.org/x/tools/gopls/internal/cache/metadata"
	"golang.org/x/tools/gopls/internal/file"
)

func (an *analysisNode) pgxlintKey(open map[PackageID]*metadata.Package) file.Hash {
	key := an.cacheKey()
	module := an.ph.mp.Module
	if module == nil || module.Version != "" {
		return key
	}
	stamp := pgxlint.FactsStamp(module.Dir)
	if open[an.ph.mp.ID] != nil {
		stamp += pgxlint.Stamp(module.Dir)
	}
	return file.HashOf(append(key[:], stamp...))
}
`
	keyCall, hookedKeyCall = "key = an.cacheKey()", "key = an.pgxlintKey(pkgs)"
)

// A Build is one installation of gopls.
type Build struct {
	Release string // of gopls
	Binary  string // where it goes
}

// Prepare fills in what the user left open: the newest release that their Go builds, and their GOBIN.
func (b Build) Prepare(ctx context.Context) (Build, error) {
	var env struct{ GOVERSION, GOBIN, GOPATH, GOEXE string }
	out, err := goCommand(ctx, os.TempDir(), "env", "-json", "GOVERSION", "GOBIN", "GOPATH", "GOEXE")
	if err == nil {
		err = json.Unmarshal(out, &env)
	}
	if err != nil {
		return b, err
	}
	if b.Release, err = pickRelease(b.Release, env.GOVERSION); err != nil {
		return b, err
	}
	if b.Binary == "" {
		if b.Binary = env.GOBIN; b.Binary == "" {
			first, _, _ := strings.Cut(env.GOPATH, string(os.PathListSeparator))
			b.Binary = filepath.Join(first, "bin")
		}
		b.Binary = filepath.Join(b.Binary, Name+env.GOEXE)
	} else if info, err := os.Stat(b.Binary); err == nil && info.IsDir() {
		b.Binary = filepath.Join(b.Binary, Name+env.GOEXE)
	}
	b.Binary, err = filepath.Abs(b.Binary)
	return b, err
}

// Run downloads gopls, adds the analyzers to a copy of it, and builds that.
func (b Build) Run(ctx context.Context) (err error) {
	dir, err := makeWorkDir()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	upstream, err := b.download(ctx, dir)
	if err != nil {
		return err
	}
	manifest, err := pgxlint.Source.ReadFile("go.mod")
	if err != nil {
		return err
	}
	gopls, ourModule := filepath.Join(dir, "gopls"), modfile.ModulePath(manifest)
	if err := errors.Join(
		os.CopyFS(gopls, os.DirFS(upstream)),
		os.CopyFS(filepath.Join(dir, "pgxlint"), pgxlint.Source),
		b.addHooks(filepath.Join(gopls, "internal"), ourModule),
	); err != nil {
		return err
	}
	// gopls imports internals of x/tools, so it must keep the very version that it names.
	tools, err := goCommand(ctx, gopls, "list", "-m", "-f={{.Path}}={{.Path}}@{{.Version}}", "golang.org/x/tools")
	if err != nil {
		return err
	}
	if _, err := goCommand(ctx, gopls, "mod", "edit", "-replace="+string(bytes.TrimSpace(tools)),
		"-require="+ourModule+"@v0.0.0", "-replace="+ourModule+"=../pgxlint"); err != nil {
		return err
	}
	// Without debugging tables it links sooner, and starts sooner too: both caches hash the executable.
	_, err = goCommand(ctx, gopls, "build", "-buildvcs=false", "-ldflags=-s -w -X main.version="+b.Release+"+pgxlint", "-o", b.Binary, ".")
	return err
}

func (b Build) addHooks(internal, ourModule string) error {
	analysis := filepath.Join(internal, "cache", "analysis.go")
	source, err := os.ReadFile(analysis)
	if err != nil {
		return err
	}
	if bytes.Count(source, []byte(keyCall)) != 1 {
		return fmt.Errorf("gopls %s has an analysis cache that this pgxlint does not know; choose an older release with -gopls", b.Release)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(internal, "settings", "pgxlint.go"), fmt.Appendf(nil, hook, ourModule), 0o600),
		os.WriteFile(filepath.Join(internal, "cache", "pgxlint.go"), fmt.Appendf(nil, keyHook, ourModule), 0o600),
		os.WriteFile(analysis, bytes.Replace(source, []byte(keyCall), []byte(hookedKeyCall), 1), 0o600),
	)
}

// makeWorkDir prefers one name, since the build cache's keys hold it: a second build is then quick.
// -trimpath would do that too, but could use nothing that the user has compiled before.
func makeWorkDir() (string, error) {
	if dir := filepath.Join(os.TempDir(), Name+"-build"); os.Mkdir(dir, 0o700) == nil {
		return dir, nil
	}
	return os.MkdirTemp("", Name)
}

// download returns the directory of the release in the module cache.
func (b Build) download(ctx context.Context, dir string) (string, error) {
	var module struct{ Dir, Error string }
	out, err := goCommand(ctx, dir, "mod", "download", "-json", "golang.org/x/tools/gopls@"+b.Release)
	if json.Unmarshal(out, &module) == nil && module.Error != "" {
		err = fmt.Errorf("downloading gopls: %s", module.Error)
	}
	return module.Dir, err
}

// goCommand runs the Go on PATH, for this machine, free of the user's workspace and flags.
// It may not switch toolchains: gopls will run that same Go to load the user's code.
func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), "GOTOOLCHAIN=local", "GOWORK=off", "GOFLAGS=-mod=mod", "GO111MODULE=on", "GOOS=", "GOARCH=")
	out, err := cmd.Output()
	if err != nil {
		return out, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
