// Pgxvet runs pgxlint's rules on the stock multichecker. It also serves as go vet -vettool.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"

	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/hostview"
)

func main() {
	hostview.Prepare()
	module := (&hostview.Finder{Tags: hostview.SettingsTags, Libraries: hostview.SettingsLibraries, Read: hostview.Read}).Module
	switch u := readUnit(os.Args[1:]); {
	case u == nil:
	case u.isAtRisk():
		os.Exit(exitCode(u.analyse()))
	default:
		module = u.module()
	}
	flag.Func("V", "print the version for go vet, and exit", printVersion)
	multichecker.Main(analyzers.NewPerPackage(findSettings, analyzers.Host{RepeatsRelated: true, FailsOnAny: true, Module: module})...)
}

// exitCode also prints an error, unless a child process has done so.
func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if child, ok := errors.AsType[*exec.ExitError](err); !ok || !child.Exited() {
		log.New(os.Stderr, "pgxvet: ", 0).Print(err)
	}
	return 1
}

// findSettings lets the multichecker's -RULE flags turn on what the settings leave off, or leave out as no bug.
func findSettings(dir string) (analyzers.Settings, error) {
	settings, err := config.Find(dir)
	if err == nil && settings.Baseline != "" {
		_, err = baseline.Read(settings.Baseline, dir)
	}
	if err != nil {
		log.Fatal(analyzers.Redact(err.Error())) // as a finding, it could be switched off by a flag
	}
	flag.Visit(func(f *flag.Flag) {
		if named, _ := analyzers.Lookup(f.Name); len(named) == 1 && f.Value.String() == "true" {
			settings.Selections = append(settings.Selections, analyzers.Selection{Enable: []string{f.Name}})
			settings.FailOn = analyzers.FailOnAll
		}
	})
	return settings, nil
}
