package main

// vet's cache goes wrong on two kinds of package.
//
// One has asked for the module view, which is in no key. The answer to -V=full could cover it,
// but then every dependency would be analysed again whenever an implementation changed.
//
// The other has findings. Go 1.26's vet caches a package's facts and findings under one key,
// whether it was named or is only imported. So a package that it first met as an import passes for
// clean, and in the other order its findings are printed for whatever imports it.
//
// Both kinds are kept out of the cache.
// Their facts go in a directory, at the place where vet expects a file: vet hands that path
// to the importers, but cannot store it. Nor can it hash it into their keys, so they stay out too.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"
)

const (
	// factsFile is the name of the facts inside such a directory.
	factsFile = "facts"
	// childConfig is the name of the configuration that a unit hands to its child process.
	childConfig = "pgxvet.cfg"
)

// A unit is one package, as go vet asks for it.
type unit struct {
	flags           []string
	config          unitchecker.Config
	fromGo          bool // not from its parent process, nor from another build system
	importsUncached bool
}

// readUnit returns the unit that the arguments name, or nil. Whatever it cannot read is left for the unitchecker to report.
func readUnit(args []string) *unit {
	if len(args) == 0 || filepath.Ext(args[len(args)-1]) != ".cfg" {
		return nil
	}
	path := args[len(args)-1]
	u := &unit{flags: args[:len(args)-1], fromGo: filepath.Base(path) == "vet.cfg"}
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &u.config) != nil {
		return nil
	}
	for imported, path := range u.config.PackageVetx {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			u.config.PackageVetx[imported], u.importsUncached = filepath.Join(path, factsFile), true
		}
	}
	return u
}

// isAtRisk reports whether vet's cache could go wrong on the unit. Findings
// in another's module would keep all of the user's code out of the cache for good.
func (u *unit) isAtRisk() bool {
	own := u.config.ModulePath != "" && u.config.ModuleVersion == ""
	return u.fromGo && (own || u.importsUncached || u.sharesKey() && !u.config.VetxOnly)
}

// sharesKey reports whether vet caches the unit under one key, named or imported. With -fix, it sees that an import's entry holds no fixes.
func (u *unit) sharesKey() bool {
	return strings.HasPrefix(os.Getenv("GOVERSION"), "go1.26") && (!slices.Contains(u.flags, "-fix") || slices.Contains(u.flags, "-diff"))
}

// analyse leaves the unit's facts and findings where vet expects them.
func (u *unit) analyse() error {
	config := u.config
	if config.VetxOnly && u.sharesKey() {
		config.VetxOnly, config.Stdout = false, config.Stdout+".unwanted"
	}
	if err := u.runChecker(config); err != nil {
		return err
	}
	_, notAsked := os.Stat(u.beside(askedFile))
	if notAsked == nil || u.importsUncached {
		return u.keepOutOfCache()
	}
	if !u.sharesKey() {
		return nil
	}
	output, err := os.ReadFile(config.Stdout)
	if err != nil {
		return err
	}
	if findings := bytes.Trim(output, "{}\n"); len(findings) > 0 {
		return u.keepOutOfCache()
	}
	return os.WriteFile(u.config.Stdout, output, 0o600)
}

func (u *unit) keepOutOfCache() error {
	facts, aside := u.config.VetxOutput, u.config.VetxOutput+".aside"
	return errors.Join(os.Rename(facts, aside), os.Mkdir(facts, 0o700), os.Rename(aside, filepath.Join(facts, factsFile)))
}

// beside returns a path in the directory that vet has made for the unit.
func (u *unit) beside(name string) string {
	return filepath.Join(filepath.Dir(u.config.VetxOutput), name)
}

// runChecker starts a process, since the unitchecker ends the one that it runs in.
func (u *unit) runChecker(config unitchecker.Config) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	text, err := json.Marshal(config)
	if err != nil {
		return err
	}
	path := u.beside(childConfig)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return err
	}
	child := exec.CommandContext(context.Background(), executable, append(u.flags, path)...)
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	return child.Run()
}
