// Pgxlint checks how a Go service uses pgx and pgxpool.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/driver"
)

func main() {
	code, err := run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "pgxlint:", config.Suggest(err))
		code = 2
	}
	os.Exit(code)
}

func run() (int, error) {
	var selection analyzers.Selection
	for name, list := range map[string]*[]string{"only": &selection.Only, "enable": &selection.Enable, "disable": &selection.Disable} {
		flag.Func(name, "comma-separated rules", func(value string) error {
			*list = append(*list, strings.Split(value, ",")...)
			return nil
		})
	}
	var cfg driver.Config
	format := flag.String("format", "text", "text or json")
	flag.BoolVar(&cfg.Tests, "test", true, "check tests too")
	flag.StringVar(&cfg.Tags, "tags", "", "build tags")
	flag.Parse()
	if cfg.Patterns = flag.Args(); len(cfg.Patterns) == 0 {
		cfg.Patterns = []string{"./..."}
	}
	rules, err := analyzers.Select(selection)
	if err != nil {
		return 0, err
	}
	for _, r := range rules {
		cfg.Analyzers = append(cfg.Analyzers, r.Analyzer)
	}
	if cfg.Dir, err = os.Getwd(); err != nil {
		return 0, err
	}
	result, err := driver.Run(context.Background(), cfg)
	if err != nil {
		return 0, err
	}
	type entry struct {
		Rule    string `json:"rule"`
		File    string `json:"file"`
		Line    int    `json:"line"`
		Column  int    `json:"column"`
		Message string `json:"message"`
	}
	entries := []entry{}
	for _, f := range result.Findings {
		file, err := filepath.Rel(cfg.Dir, f.Span.File)
		if err != nil {
			return 0, err
		}
		entries = append(entries, entry{f.Rule, file, f.Span.Start.Line, f.Span.Start.Column, f.Message})
	}
	if *format == "json" {
		if err := json.NewEncoder(os.Stdout).Encode(entries); err != nil {
			return 0, err
		}
	} else {
		for _, e := range entries {
			fmt.Printf("%s:%d:%d: %s (%s)\n", e.File, e.Line, e.Column, e.Message, e.Rule)
		}
	}
	for _, p := range result.Problems {
		fmt.Fprintf(os.Stderr, "pgxlint: %s: %s\n", p.Where, p.Cause)
	}
	if len(result.Problems) > 0 {
		return 2, nil
	}
	return min(len(entries), 1), nil
}
