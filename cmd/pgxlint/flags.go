package main

import (
	"cmp"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/modules"
	"github.com/pgxlint/pgxlint/internal/report"
)

//go:embed usage.txt
var usage string

// options are the command line of a lint run; usage.txt describes them.
type options struct {
	patterns                []string // if none, every module is checked
	selection               analyzers.Selection
	dir, config             string
	revision                string // of -new-from-rev
	format, tags            string
	baseline, writeBaseline string
	failOn                  analyzers.FailOn // empty if the settings decide
	tests, fix, diff, prune bool
	coverage, version       bool
}

// parseOptions returns what it could read even with an error, which is then reported in the chosen format.
func parseOptions(args []string) (*options, error) {
	var o options
	var badValue error
	flags := flag.NewFlagSet("pgxlint", flag.ContinueOnError)
	for name, list := range map[string]*[]string{"only": &o.selection.Only, "enable": &o.selection.Enable, "disable": &o.selection.Disable} {
		flags.Func(name, "", func(value string) error {
			if value == "" && name != "only" { // as from an empty variable in a script
				return nil
			}
			selectors, err := config.ParseRules(value)
			if *list = append(*list, selectors...); err != nil {
				badValue = fmt.Errorf("-%s: %w", name, err)
			}
			return nil
		})
	}
	flags.Func("fail-on", "", func(value string) (err error) {
		if o.failOn, err = config.ParseFailOn(value); err != nil && value != "" {
			badValue = fmt.Errorf("-fail-on: %w", err)
		}
		return nil
	})
	flags.StringVar(&o.dir, "C", "", "")
	flags.StringVar(&o.config, "config", "", "")
	flags.StringVar(&o.format, "format", "text", "")
	flags.StringVar(&o.tags, "tags", "", "")
	flags.StringVar(&o.baseline, "baseline", "", "")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "")
	flags.StringVar(&o.revision, "new-from-rev", "", "")
	flags.BoolVar(&o.prune, "prune-baseline", false, "")
	flags.BoolVar(&o.tests, "test", true, "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.BoolVar(&o.coverage, "coverage", false, "")
	flags.BoolVar(&o.version, "version", false, "")

	var err error
	o.patterns, err = parseFlags(flags, args)
	o.format = strings.ToLower(o.format)
	return &o, cmp.Or(err, badValue, o.check())
}

func (o *options) check() error {
	switch {
	case report.Formats[o.format] == nil:
		return config.Unknown("format", o.format, slices.Sorted(maps.Keys(report.Formats)))
	case o.diff && o.format != "text":
		return errors.New("-diff prints a patch, so it takes no -format")
	case o.coverage && (o.fix || o.diff || o.writeBaseline != ""):
		return errors.New("-coverage does not go with -fix, -diff or -write-baseline")
	case o.writeBaseline != "" && (o.fix || o.diff || o.baseline != "" || o.revision != "" || o.format != "text"):
		return errors.New("-write-baseline does not go with -baseline, -new-from-rev, -fix, -diff or -format")
	case o.prune && (o.diff || o.writeBaseline != ""):
		return errors.New("-prune-baseline does not go with -diff or -write-baseline")
	}
	return nil
}

// settings returns what finds the settings for a directory, with the flags on top.
func (o *options) settings() modules.Settings {
	find := config.Find
	if o.config != "" {
		chosen, err := config.Load(o.config) // once, as it may be a pipe
		find = func(string) (analyzers.Settings, error) { return chosen, err }
	}
	return func(dir string) (analyzers.Settings, error) {
		settings, err := find(dir)
		settings.Selections = append(slices.Clip(settings.Selections), o.selection)
		settings.Tags = slices.Concat(settings.Tags, config.Split(o.tags))
		settings.FailOn = cmp.Or(o.failOn, settings.FailOn)
		if o.baseline != "" || o.writeBaseline != "" {
			settings.Baseline = config.ParseBaseline(o.baseline)
		}
		return settings, err
	}
}

// parseFlags returns the arguments that are no flags, wherever they stand.
// It reads on after a bad flag, and returns the first error.
func parseFlags(flags *flag.FlagSet, args []string) (rest []string, first error) {
	flags.SetOutput(io.Discard)
	for len(args) > 0 {
		err := flags.Parse(args)
		left := flags.Args()
		switch {
		case err != nil:
			first = cmp.Or(first, explainFlagError(flags, err))
			args = args[max(len(args)-len(left), 1):] // Parse does not move past bad syntax
		case len(left) == 0:
			args = nil
		default:
			rest, args = append(rest, left[0]), left[1:]
		}
	}
	if first != nil {
		return nil, first
	}
	return rest, nil
}

func explainFlagError(flags *flag.FlagSet, err error) error {
	var known []string
	flags.VisitAll(func(f *flag.Flag) { known = append(known, "-"+f.Name) })
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: "); ok && len(known) > 0 {
		return config.Unknown("flag", name, known)
	}
	return err
}
