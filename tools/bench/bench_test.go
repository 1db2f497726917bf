//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

const source = "package tiny\n\nfunc F() int { return 1 }\n"

// tiny returns a module that imports nothing, and a linter that runs script in it.
func tiny(t *testing.T, script string) (m scratch.Module, linter string) {
	t.Helper()
	m = scratch.New(t)
	m.Write("tiny.go", source)
	linter = filepath.Join(t.TempDir(), "linter")
	if err := os.WriteFile(linter, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return m, linter
}

func TestEachSituationIsWhatItSays(t *testing.T) {
	m, linter := tiny(t, `
		[ -n "$(ls "$GOCACHE"/*/ 2>/dev/null | grep -e -d$)" ] && printf 'compiled ' >>log
		[ -d "$PGXLINT_CACHE" ] && printf 'cached ' >>log
		grep -q println tiny.go && printf 'edited ' >>log
		echo . >>log; mkdir -p "$PGXLINT_CACHE"; exit 1`)
	var out strings.Builder
	if err := run(t.Context(), []string{"-pgxlint", linter, "-pgxvet=", "-golangci-lint=", "-rounds=2", m.Dir}, &out); err != nil {
		t.Fatal(err)
	}
	if got, want := m.Read("log"), ".\n"+strings.Repeat("compiled .\ncompiled cached .\ncompiled cached edited .\n", 2); got != want {
		t.Errorf("the linter saw\n%swant\n%s", got, want)
	}
	if m.Read("tiny.go") != source || strings.Count(out.String(), "× go vet") != 3 {
		t.Errorf("left\n%sand printed\n%s", m.Read("tiny.go"), &out)
	}
}

func TestInterruptionRestoresTheFile(t *testing.T) {
	m, linter := tiny(t, "if grep -q println tiny.go; then touch reached; exec sleep 600; fi")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		for ctx.Err() == nil {
			if _, err := os.Stat(filepath.Join(m.Dir, "reached")); err == nil {
				cancel()
			}
			time.Sleep(10 * time.Millisecond)
		}
	}()
	err := run(ctx, []string{"-pgxlint", linter, "-pgxvet=", "-golangci-lint=", "-situations=edit", m.Dir}, new(strings.Builder))
	if !errors.Is(err, context.Canceled) || m.Read("tiny.go") != source {
		t.Errorf("got %v, and left\n%s", err, m.Read("tiny.go"))
	}
}

func times(seconds ...int) (samples []sample) {
	for _, s := range seconds {
		samples = append(samples, sample{wall: time.Duration(s) * time.Second})
	}
	return samples
}

func TestRatioIsAgainstTheBestPeer(t *testing.T) {
	b := &bench{tools: []tool{{name: ours}, {name: golangci}, {name: vet}, {name: pgxvet}}, samples: map[cell][]sample{
		{cold, ours}: times(9, 1, 2), {cold, golangci}: times(8), {cold, vet}: times(4, 6),
	}}
	want := "2.00 s|8.00 s|5.00 s||2.5× go vet (5×, missed)"
	if got := strings.Join(b.cells(rows[1])[1:], "|"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyThePluginsSideTurnsItOn(t *testing.T) {
	m, linter := tiny(t, `grep -c pgxlint "$4" >>log; exit 0`)
	var out strings.Builder
	if err := run(t.Context(), []string{"-golangci-lint", linter, "-plugin", linter, "-rounds=2", "-situations=cold", m.Dir}, &out); err != nil {
		t.Fatal(err)
	}
	if got := m.Read("log"); got != "0\n1\n1\n0\n" || strings.Count(out.String(), standard) != 1 {
		t.Errorf("the runs had the plugin\n%sand the table is\n%s", got, &out)
	}
}

func TestOverheadIsAgainstTheStockHost(t *testing.T) {
	b := &bench{situations: situations, samples: map[cell][]sample{
		{cold, gopls}: times(20), {cold, ourGopls}: times(21), {edit, gopls}: times(4), {edit, ourGopls}: times(5),
	}}
	var out strings.Builder
	b.printHosts(&out)
	for _, want := range []string{"| 20.000 s | 21.000 s | +5.0% |", "| After an edit | 4.000 s | 5.000 s | +25.0%, missed |"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestServerThatQuitsIsAnError(t *testing.T) {
	m, server := tiny(t, "exit 0")
	err := run(t.Context(), []string{"-gopls", server, "-gopls-pgxlint", server, m.Dir}, new(strings.Builder))
	if err == nil || !strings.HasPrefix(err.Error(), gopls+": ") {
		t.Errorf("got %v", err)
	}
}
