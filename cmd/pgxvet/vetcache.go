package main

// Go 1.26's vet caches a package's facts and findings under one key, whether it was named
// or is only imported. So a package that it first met as an import passes for clean, and
// in the other order its findings are printed for whatever imports it.
//
// Only a package with findings differs between the two, so those are kept out of the cache.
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

// factsFile is the name of the facts inside such a directory.
const factsFile = "facts"

// A unit is one package, as go vet asks for it.
type unit struct {
	flags           []string
	config          unitchecker.Config
	importsUncached bool
}

// unitAtRisk returns the unit that the arguments name, if vet's cache could go wrong on it.
// Whatever it cannot read is left for the unitchecker to report.
func unitAtRisk(args []string) *unit {
	if len(args) == 0 || filepath.Base(args[len(args)-1]) != "vet.cfg" || !strings.HasPrefix(os.Getenv("GOVERSION"), "go1.26") {
		return nil
	}
	u := &unit{flags: args[:len(args)-1]}
	if slices.Contains(u.flags, "-fix") && !slices.Contains(u.flags, "-diff") {
		return nil // vet sees that an import's entry holds no fixes
	}
	if text, err := os.ReadFile(args[len(args)-1]); err != nil || json.Unmarshal(text, &u.config) != nil {
		return nil
	}
	for imported, path := range u.config.PackageVetx {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			u.config.PackageVetx[imported], u.importsUncached = filepath.Join(path, factsFile), true
		}
	}
	// Findings in another's module would keep all of the user's code out of the cache for good.
	if own := u.config.ModulePath != "" && u.config.ModuleVersion == ""; u.config.VetxOnly && !own && !u.importsUncached {
		return nil
	}
	return u
}

// analyse leaves the unit's facts and findings where vet expects them.
func (u *unit) analyse() error {
	full := u.config
	full.VetxOnly = false
	if u.config.VetxOnly {
		full.Stdout += ".unwanted"
	}
	if err := u.runChecker(full); err != nil {
		return err
	}
	output, err := os.ReadFile(full.Stdout)
	if err != nil {
		return err
	}
	if findings := bytes.Trim(output, "{}\n"); len(findings) == 0 && !u.importsUncached {
		return os.WriteFile(u.config.Stdout, output, 0o600)
	}
	facts, aside := u.config.VetxOutput, u.config.VetxOutput+".aside"
	return errors.Join(os.Rename(facts, aside), os.Mkdir(facts, 0o700), os.Rename(aside, filepath.Join(facts, factsFile)))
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
	path := filepath.Join(filepath.Dir(config.VetxOutput), "pgxvet.cfg")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return err
	}
	child := exec.CommandContext(context.Background(), executable, append(u.flags, path)...)
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	return child.Run()
}
