package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
)

// The situations.
const (
	fresh     = "fresh"     // every cache is empty
	cold      = "cold"      // the build cache is warm, the linter's empty
	edit      = "edit"      // one function body or migration differs
	unchanged = "unchanged" // the run is repeated
)

var situations = []string{fresh, cold, edit, unchanged}

// A bench is one module's measurement.
type bench struct {
	dir        string
	inserted   string // by the edit
	situations []string
	tools      []tool
	caches     caches
	target     *target
	samples    map[cell][]sample
}

type cell struct{ situation, tool string }

func (b *bench) wants(situation string) bool { return slices.Contains(b.situations, situation) }

func (b *bench) measure(ctx context.Context, rounds int, edited string) error {
	root, err := os.MkdirTemp("", "pgxlint-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	b.caches = newCaches(root)
	if b.wants(edit) || slices.ContainsFunc(b.tools, func(t tool) bool { return t.server }) {
		if b.target, err = b.findTarget(ctx, edited); err != nil {
			return err
		}
	}
	if b.wants(fresh) {
		if err := b.measureFresh(ctx); err != nil {
			return err
		}
	}
	if !b.wants(cold) && !b.wants(edit) && !b.wants(unchanged) {
		return nil
	}
	if slices.ContainsFunc(b.tools, func(t tool) bool { return !t.server }) { // gopls compiles nothing
		log.Print("filling the build cache")
		if _, err := b.goList(ctx, "-export", "-deps", "-test"); err != nil {
			return err
		}
		b.caches.compiled = b.caches.buildFiles()
	}
	order := slices.Clone(b.tools)
	for range rounds {
		if err := b.measureRound(ctx, order); err != nil {
			return err
		}
		slices.Reverse(order) // so that going first favours no tool
	}
	return nil
}

func (b *bench) measureRound(ctx context.Context, tools []tool) error {
	var servers []tool
	for _, t := range tools {
		if t.server {
			servers = append(servers, t)
		} else if err := b.measureWarm(ctx, t); err != nil {
			return err
		}
	}
	if len(servers) == 0 {
		return nil
	}
	return b.measureServers(ctx, servers)
}

// measureFresh runs golangci-lint last: what it compiles serves the warm situations.
func (b *bench) measureFresh(ctx context.Context) error {
	for _, name := range []string{ours, pgxvet, golangci} {
		if i := slices.IndexFunc(b.tools, func(t tool) bool { return t.name == name }); i >= 0 {
			if err := b.caches.reset(); err != nil {
				return err
			}
			if err := b.take(ctx, fresh, b.tools[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// measureWarm is one round of one tool, so each edit is the first that the tool's cache meets.
func (b *bench) measureWarm(ctx context.Context, t tool) (err error) {
	if err := b.caches.reset(); err != nil {
		return err
	}
	if err := b.take(ctx, cold, t); err != nil {
		return err
	}
	if t.name == pgxvet { // it keeps no cache, so every run is that one
		b.samples[cell{edit, pgxvet}] = b.samples[cell{cold, pgxvet}]
		b.samples[cell{unchanged, pgxvet}] = b.samples[cell{cold, pgxvet}]
		return nil
	}
	if b.wants(unchanged) {
		if err := b.take(ctx, unchanged, t); err != nil {
			return err
		}
	}
	if !b.wants(edit) {
		return nil
	}
	defer func() { err = errors.Join(err, b.target.restore()) }()
	if err := b.target.change(b.inserted); err != nil {
		return err
	}
	return b.take(ctx, edit, t)
}

func (b *bench) take(ctx context.Context, situation string, t tool) error {
	s, err := t.time(ctx, b.dir, b.caches)
	if err == nil {
		b.record(cell{situation, t.name}, s)
	}
	return err
}

func (b *bench) record(as cell, s sample) {
	log.Printf("%s, %s: %.3f s", as.tool, as.situation, s.wall.Seconds())
	b.samples[as] = append(b.samples[as], s)
}

func (b *bench) goList(ctx context.Context, flags ...string) (string, error) {
	cmd := b.caches.command(ctx, b.dir, "go", slices.Concat([]string{"list"}, flags, []string{"./..."})...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s does not build: %w", b.dir, err)
	}
	return string(out), nil
}
