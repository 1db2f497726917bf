package main

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
)

// A row is one line of the table.
type row struct {
	title, situation string
	measure          func(sample) float64
	format           string
	goals            []goal
}

// A goal is how many times better than the best of some peers pgxlint means to be.
type goal struct {
	times float64
	peers []string
}

func seconds(s sample) float64   { return s.wall.Seconds() }
func megabytes(s sample) float64 { return float64(s.memory >> 20) }

var (
	allPeers = []string{golangci, vet, pgxvet}
	rows     = []row{
		{"Fresh machine", fresh, seconds, "%.2f s", []goal{{20, []string{golangci}}, {2, []string{pgxvet}}}},
		{"Build cache warm, linter's cache empty", cold, seconds, "%.2f s", []goal{{3, allPeers}}},
		{"One function body edited", edit, seconds, "%.2f s", []goal{{3, allPeers}}},
		{"Nothing changed", unchanged, seconds, "%.2f s", []goal{{2, allPeers}}},
		{"Peak memory, linter's cache empty", cold, megabytes, "%.0f MB", []goal{{2, []string{golangci}}}},
	}
)

func (b *bench) print(out io.Writer) {
	line := func(cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }
	header := []string{"Situation"}
	for _, t := range b.tools {
		header = append(header, t.name)
	}
	line(append(header, "Ratio (target)")...)
	line(slices.Repeat([]string{"---"}, len(header)+1)...)
	for _, r := range rows {
		if b.wants(r.situation) {
			line(b.cells(r)...)
		}
	}
	fmt.Fprintf(out, "\n%s/%s, %d cores, tests included.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if b.target != nil {
		fmt.Fprintf(out, "Edited: %s\n", b.target.path)
	}
}

func (b *bench) cells(r row) []string {
	cells := []string{r.title}
	for _, t := range b.tools {
		if value := b.median(r, t.name); value > 0 {
			cells = append(cells, fmt.Sprintf(r.format, value))
		} else {
			cells = append(cells, "")
		}
	}
	var ratios []string
	for _, g := range r.goals {
		best, ratio := "", math.Inf(1)
		for _, peer := range g.peers {
			if theirs := b.median(r, peer) / b.median(r, ours); theirs > 0 && theirs < ratio {
				best, ratio = peer, theirs
			}
		}
		if best == "" {
			continue
		}
		verdict := ""
		if ratio < g.times {
			verdict = ", missed"
		}
		ratios = append(ratios, fmt.Sprintf("%.1f× %s (%g×%s)", ratio, best, g.times, verdict))
	}
	return append(cells, strings.Join(ratios, ", "))
}

// median is 0 for what was not measured.
func (b *bench) median(r row, tool string) float64 {
	var values []float64
	for _, s := range b.samples[cell{r.situation, tool}] {
		values = append(values, r.measure(s))
	}
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
