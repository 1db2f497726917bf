package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
)

func load(t *testing.T, text string) (analyzers.Settings, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ".pgxlint.yml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Find(filepath.Join(dir, "internal", "db"))
}

func TestSpellingsOfOneFile(t *testing.T) {
	const usual = "disable: [poolnew, X1]\nexclude:\n  - paths: [old]\n"
	for _, text := range []string{
		usual,
		"\uFEFF" + strings.ReplaceAll(usual, "\n", "\r\n"),
		"\xff\xfe" + strings.Join(strings.Split(usual, ""), "\x00") + "\x00", // UTF-16
		"---\n" + usual + "---\n",
		"Disable: poolnew, X1\nEXCLUDE: old\nenable:\n",
		"disable:\n- poolnew\n- X1\nexclude: {paths: old, rules: []}",
	} {
		settings, err := load(t, text)
		if got := fmt.Sprint(settings.Selections, settings.Exclusions); err != nil || got != "[{[] [] [poolnew X1]}] [{[old] []}]" {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"# rules\nenabel: [all]":            `.yml:2: unknown key "enabel"; did you mean "enable"?`,
		"only:\n  - X1\n  - polnew":         `.yml:3: unknown rule "polnew"; did you mean "poolnew"?`,
		"only: [X1]\nOnly: [X2]":            `.yml:2: key "only" is given twice`,
		"only: [X1]\n---\nenable: [X2]":     ".yml:3: a second YAML document",
		"enable:\n  poolnew: true":          ".yml:2: expected a name or a list of names",
		"- poolnew":                         `.yml:1: expected "key: value" lines`,
		"exclude:\n  - rules: [X1]":         ".yml:2: an exclusion needs paths",
		"exclude:\n  - paths:\n    - 'a['":  `.yml:3: "a[" is no path pattern`,
		"tags:\n  - e2e\n  - a&&b":          `.yml:3: "a&&b" is no build tag`,
		"tags:\n  - !race":                  ".yml:2: !race: a name cannot be negated",
		"enable:\n\t- X1":                   "line 2",
		"exclude: &self [{paths: [*self]}]": ".yml:1: expected a name",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFromValue(t *testing.T) {
	if _, err := config.FromValue("block", nil); err != nil {
		t.Errorf("no settings: %v", err)
	}
	_, err := config.FromValue("block", map[string][]string{"disabel": {"X1"}})
	if want := `block: unknown key "disabel"; did you mean "disable"?`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
