package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	// Restarts and edits are short and vary widely, so a round has several.
	restartsPerRound = 15
	editsPerRound    = 30

	// gopls fills its cache and collects garbage after it has answered. These pauses keep that out of the next timing.
	afterCold = 2 * time.Second
	afterEdit = 300 * time.Millisecond
)

// measureServers is one round of the language servers. They take turns at each step, for the machine's
// speed drifts by more than they differ.
func (b *bench) measureServers(ctx context.Context, servers []tool) error {
	if err := errors.Join(os.RemoveAll(b.caches.linter), b.withholdModuleIndex(ctx)); err != nil {
		return err
	}
	if err := b.measureSession(ctx, servers, cold, b.repeats(edit, editsPerRound)); err != nil {
		return err
	}
	for range b.repeats(unchanged, restartsPerRound) {
		for _, alone := range servers {
			if err := b.measureSession(ctx, []tool{alone}, unchanged, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) repeats(situation string, times int) int {
	if b.wants(situation) {
		return times
	}
	return 0
}

// measureSession times each server's first diagnostics as the given situation, and then some edits.
func (b *bench) measureSession(ctx context.Context, servers []tool, situation string, edits int) (err error) {
	editors := make([]*editor, len(servers))
	for i, t := range servers {
		server := b.caches.command(ctx, b.dir, t.path)
		server.Env = append(server.Env, "XDG_CACHE_HOME="+b.caches.linter, "GOPLSCACHE="+filepath.Join(b.caches.linter, t.name))
		start := time.Now()
		if editors[i], err = startEditor(ctx, server); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		defer func() { err = errors.Join(err, editors[i].quit()) }()
		if err := b.diagnose(ctx, editors[i], 0); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		b.record(cell{situation, t.name}, sample{wall: time.Since(start)})
		if situation == cold {
			time.Sleep(afterCold)
		}
	}
	if edits == 0 {
		return nil
	}
	return b.measureEdits(ctx, servers, editors, edits)
}

// measureEdits records each server's mean: an edit that meets a garbage collection takes twice as long, so a median would jump.
func (b *bench) measureEdits(ctx context.Context, servers []tool, editors []*editor, edits int) error {
	totals := make([]time.Duration, len(servers))
	for version := 1; version <= edits; version++ {
		for i, t := range servers {
			start := time.Now()
			if err := b.diagnose(ctx, editors[i], version); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			totals[i] += time.Since(start)
			time.Sleep(afterEdit)
		}
	}
	for i, t := range servers {
		b.record(cell{edit, t.name}, sample{wall: totals[i] / time.Duration(edits)})
	}
	return nil
}

// diagnose shows a version of the target, unsaved, and waits for its diagnostics.
func (b *bench) diagnose(ctx context.Context, e *editor, version int) error {
	// A stock analyzer reports this statement, which proves that the analysis has run.
	marker := fmt.Sprintf("version%dmarker", version)
	return e.show(ctx, b.target.path, version, b.target.with(fmt.Sprintf("%s := 0; %[1]s = %[1]s", marker)), marker)
}

// withholdModuleIndex puts a directory where gopls looks for its index of the whole module cache, so that it gives
// that up. It would otherwise build it in the background, on all cores for minutes, and no setting stops it.
func (b *bench) withholdModuleIndex(ctx context.Context) error {
	modules, err := b.caches.command(ctx, b.dir, "go", "env", "GOMODCACHE").Output()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("index-name-0-%x", sha256.Sum256(bytes.TrimSpace(modules)))
	return os.MkdirAll(filepath.Join(b.caches.linter, "goimports", name), 0o700)
}
