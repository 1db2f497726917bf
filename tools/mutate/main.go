// Mutate measures pgxlint's recall on any module, with no labels: it removes
// one clean-up at a time, in memory, and counts how often a new finding follows.
//
//	go run -C tools ./mutate /path/to/module [packages]
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/pgxlint/pgxlint/internal/driver"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("mutate: ")
	cfg := driver.Config{Patterns: []string{"./..."}}
	flag.BoolVar(&cfg.Tests, "test", true, "mutate test code too")
	flag.StringVar(&cfg.Tags, "tags", "", "comma-separated build tags")
	verbose := flag.Bool("v", false, "also list the removals that are left out")
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: mutate [-v] [-test=false] [-tags list] DIR [packages]")
	}
	if flag.NArg() > 1 {
		cfg.Patterns = flag.Args()[1:]
	}
	var err error
	if cfg.Dir, err = filepath.Abs(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
	mutants, err := measure(context.Background(), cfg)
	if err != nil {
		log.Fatal(err)
	}
	list(os.Stdout, cfg.Dir, mutants, *verbose)
	if err := summarize(os.Stdout, mutants); err != nil {
		log.Fatal(err)
	}
}

func measure(ctx context.Context, cfg driver.Config) ([]*mutant, error) {
	mutants, problems, err := findMutants(ctx, cfg)
	if err != nil {
		return nil, err
	}
	for _, problem := range problems {
		log.Printf("%s: %s", problem.Where, problem.Cause)
	}
	t, err := newTrial(ctx, cfg)
	if err != nil {
		return nil, err
	}
	for _, k := range kinds {
		if err := t.judge(ctx, k, mutants); err != nil {
			return nil, err
		}
	}
	return mutants, nil
}

// list prints the place of each survivor.
func list(w io.Writer, dir string, mutants []*mutant, leftOutToo bool) {
	for _, m := range mutants {
		place := fmt.Sprintf("%s:%d", strings.TrimPrefix(m.call.File, dir+string(filepath.Separator)), m.call.Start.Line)
		if m.leftOut == "" && !m.caught {
			fmt.Fprintf(w, "%s: %s survived\n", place, m.kind.name)
		} else if m.leftOut != "" && leftOutToo {
			fmt.Fprintf(w, "%s: %s left out: %s\n", place, m.kind.name, m.leftOut)
		}
	}
}

// summarize prints the recall for each kind, and how many removals were left out for each reason.
func summarize(w io.Writer, mutants []*mutant) error {
	const total = "total"
	removed, caught, leftOut := map[string]int{}, map[string]int{}, map[string]int{}
	for _, m := range mutants {
		if m.leftOut != "" {
			leftOut[m.leftOut]++
			continue
		}
		for _, row := range []string{m.kind.name, total} {
			removed[row]++
			if m.caught {
				caught[row]++
			}
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "clean-up\tremoved\tcaught\trecall")
	for _, row := range slices.Sorted(maps.Keys(removed)) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%.1f%%\n", row, removed[row], caught[row], 100*float64(caught[row])/float64(removed[row]))
	}
	for _, reason := range slices.Sorted(maps.Keys(leftOut)) {
		fmt.Fprintf(table, "left out %d: %s\n", leftOut[reason], reason)
	}
	return table.Flush()
}
