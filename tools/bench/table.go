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
		{"Fresh machine", fresh, seconds, "%.2f s", []goal{{50, []string{golangci}}, {5, []string{pgxvet}}}},
		{"Build cache warm, linter's cache empty", cold, seconds, "%.2f s", []goal{{5, allPeers}}},
		{"After an edit", edit, seconds, "%.3f s", []goal{{15, allPeers}}},
		{"Nothing changed", unchanged, seconds, "%.3f s", []goal{{10, allPeers}}},
		{"Peak memory, linter's cache empty", cold, megabytes, "%.0f MB", []goal{{3, []string{golangci}}}},
	}
)

func (b *bench) printPeers(out io.Writer) {
	header := []string{"Situation"}
	for _, t := range b.tools {
		header = append(header, t.name)
	}
	lines := [][]string{append(header, "Ratio (target)")}
	for _, r := range rows {
		if b.wants(r.situation) {
			lines = append(lines, b.cells(r))
		}
	}
	b.printTable(out, lines)
}

// printTable takes the first line for the header.
func (b *bench) printTable(out io.Writer, lines [][]string) {
	for _, cells := range slices.Insert(lines, 1, slices.Repeat([]string{"---"}, len(lines[0]))) {
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
	fmt.Fprintf(out, "\n%s/%s, %d cores, tests included.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if b.target != nil {
		fmt.Fprintf(out, "Edited: %s\n", b.target.path)
	}
}

func (b *bench) cells(r row) []string {
	median := func(tool string) float64 { return b.median(cell{r.situation, tool}, r.measure) }
	cells := []string{r.title}
	for _, t := range b.tools {
		if value := median(t.name); value > 0 {
			cells = append(cells, fmt.Sprintf(r.format, value))
		} else {
			cells = append(cells, "")
		}
	}
	var ratios []string
	for _, g := range r.goals {
		best, ratio := "", math.Inf(1)
		for _, peer := range g.peers {
			if theirs := median(peer) / median(ours); theirs > 0 && theirs < ratio {
				best, ratio = peer, theirs
			}
		}
		if best == "" {
			continue
		}
		ratios = append(ratios, fmt.Sprintf("%.1f× %s (%g×%s)", ratio, best, g.times, verdict(ratio >= g.times)))
	}
	return append(cells, strings.Join(ratios, ", "))
}

func verdict(met bool) string {
	if met {
		return ""
	}
	return ", missed"
}

// median is 0 for what was not measured.
func (b *bench) median(of cell, measure func(sample) float64) float64 {
	var values []float64
	for _, s := range b.samples[of] {
		values = append(values, measure(s))
	}
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
