package main

import (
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
	"github.com/pgxlint/pgxlint/internal/report"
)

//go:embed usage.txt
var usage string

// options are the command line of a lint run; usage.txt describes them.
type options struct {
	patterns                []string
	selection               analyzers.Selection
	dir, config             string
	format, tags            string
	baseline, writeBaseline string
	tests, fix, diff        bool
	version                 bool
}

func parseOptions(args []string) (*options, error) {
	var o options
	var badRule error
	flags := flag.NewFlagSet("pgxlint", flag.ContinueOnError)
	for name, list := range map[string]*[]string{"only": &o.selection.Only, "enable": &o.selection.Enable, "disable": &o.selection.Disable} {
		flags.Func(name, "", func(value string) error {
			if value == "" && name != "only" { // as from an empty variable in a script
				return nil
			}
			selectors, err := config.ParseRules(value)
			if *list = append(*list, selectors...); err != nil {
				badRule = fmt.Errorf("-%s: %w", name, err)
			}
			return nil
		})
	}
	flags.StringVar(&o.dir, "C", "", "")
	flags.StringVar(&o.config, "config", "", "")
	flags.StringVar(&o.format, "format", "text", "")
	flags.StringVar(&o.tags, "tags", "", "")
	flags.StringVar(&o.baseline, "baseline", "", "")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "")
	flags.BoolVar(&o.tests, "test", true, "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.BoolVar(&o.version, "version", false, "")

	var err error
	if o.patterns, err = parseFlags(flags, args); err != nil {
		return nil, err
	}
	if len(o.patterns) == 0 {
		o.patterns = []string{"./..."}
	}
	o.format = strings.ToLower(o.format)
	switch {
	case badRule != nil:
		return nil, badRule
	case report.Formats[o.format] == nil:
		return nil, config.Unknown("format", o.format, slices.Sorted(maps.Keys(report.Formats)))
	case o.diff && o.format != "text":
		return nil, errors.New("-diff prints a patch, so it takes no -format")
	case o.writeBaseline != "" && (o.fix || o.diff || o.baseline != "" || o.format != "text"):
		return nil, errors.New("-write-baseline does not go with -baseline, -fix, -diff or -format")
	}
	return &o, nil
}

// parseFlags returns the arguments that are no flags, wherever they stand.
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	flags.SetOutput(io.Discard)
	var rest []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, explainFlagError(flags, err)
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

func explainFlagError(flags *flag.FlagSet, err error) error {
	var known []string
	flags.VisitAll(func(f *flag.Flag) { known = append(known, "-"+f.Name) })
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: "); ok && len(known) > 0 {
		return config.Unknown("flag", name, known)
	}
	return err
}
