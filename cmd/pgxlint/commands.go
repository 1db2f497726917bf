package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/goplsbuild"
	"github.com/pgxlint/pgxlint/internal/modules"
	"github.com/pgxlint/pgxlint/internal/report"
)

var subcommands = map[string]func(context.Context, []string) error{
	"rules":         listRules,
	"explain":       explain,
	"schema":        showSchemas,
	"install-gopls": installGopls,
	"clean":         plain("clean", driver.Clean),
	"version":       plain("version", printVersion),
	"help":          func(context.Context, []string) error { return flag.ErrHelp },
}

// plain makes a subcommand that has no flags or arguments.
func plain(name string, action func() error) func(context.Context, []string) error {
	return func(_ context.Context, args []string) error {
		if err := parseOnlyFlags(flag.NewFlagSet(name, flag.ContinueOnError), args); err != nil {
			return err
		}
		return action()
	}
}

func parseOnlyFlags(flags *flag.FlagSet, args []string) error {
	rest, err := parseFlags(flags, args)
	if len(rest) > 0 {
		return fmt.Errorf("%s takes no arguments", flags.Name())
	}
	return err
}

func listRules(_ context.Context, args []string) error {
	names, err := parseFlags(flag.NewFlagSet("rules", flag.ContinueOnError), args)
	if err != nil {
		return err
	}
	rules := analyzers.Rules()
	if len(names) > 0 {
		if rules, err = rulesNamed(names); err != nil {
			return err
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, rule := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s%s\n", rule.Name, rule.Group, rule.Summary(), rule.Citation())
	}
	return table.Flush()
}

func rulesNamed(args []string) ([]*analyzers.Rule, error) {
	selectors, err := config.ParseRules(strings.Join(args, ","))
	if err != nil {
		return nil, err
	}
	return analyzers.Lookup(selectors...)
}

func explain(_ context.Context, args []string) error {
	names, err := parseFlags(flag.NewFlagSet("explain", flag.ContinueOnError), args)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return errors.New("explain needs a rule; `pgxlint rules` lists them")
	}
	rules, err := rulesNamed(names)
	if err != nil {
		return err
	}
	pages := make([]string, len(rules))
	for i, rule := range rules {
		state := "on by default"
		if rule.Group == analyzers.Strict {
			state = "off until enabled"
		}
		pages[i] = fmt.Sprintf("# %s (%s, %s)%s\n\n%s", rule.Name, rule.Group, state, rule.Citation(), rule.Page)
	}
	_, err = fmt.Print(strings.Join(pages, "\n"))
	return err
}

func showSchemas(ctx context.Context, args []string) error {
	var o options
	flags := flag.NewFlagSet("schema", flag.ContinueOnError)
	flags.StringVar(&o.config, "config", "", "")
	flags.StringVar(&o.tags, "tags", "", "")
	flags.StringVar(&o.dir, "C", "", "")
	if err := parseOnlyFlags(flags, args); err != nil {
		return err
	}
	dir, err := enter(o.dir)
	if err != nil {
		return err
	}
	o.selection.Enable = []string{"sqlschema"} // which has the DDL in Go strings looked for
	plan, err := modules.NewPlan(driver.Config{Dir: dir, WorkDir: dir}, o.settings())
	if err != nil {
		return err
	}
	schemas, err := plan.Schemas(ctx)
	if err != nil {
		return err
	}
	return report.Schemas(os.Stdout, dir, schemas)
}

func installGopls(ctx context.Context, args []string) error {
	var build goplsbuild.Build
	flags := flag.NewFlagSet("install-gopls", flag.ContinueOnError)
	flags.StringVar(&build.Binary, "o", "", "")
	flags.StringVar(&build.Release, "gopls", "", "")
	if err := parseOnlyFlags(flags, args); err != nil {
		return err
	}
	build, err := build.Prepare(ctx)
	if err != nil {
		return err
	}
	note("building gopls %s; the first time takes a minute or two", build.Release)
	if err := build.Run(ctx); err != nil {
		return err
	}
	_, err = fmt.Printf("Installed %s. Point your editor at it, then restart the language server.\n\n%s", build.Binary, build.EditorSettings())
	return err
}
