package config_test

import (
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
)

func TestUnknownSuggestsOnlyWhatIsNear(t *testing.T) {
	few := []string{"-C", "-config", "-disable", "-exclude", "-fix"}
	const listed = "; the choices are -C, -config, -disable, -exclude, -fix"
	for word, want := range map[string]string{
		"-disabel":      `"-disable"?`,
		"-fxi":          `"-fix"?`,
		"-c":            `"-C"?`,
		"-conf":         `"-config"?`,
		"-exclude-dirs": `"-exclude"?`,
		"-baseline":     listed,
		"-v":            listed,
		"":              listed,
	} {
		if got := config.Unknown("flag", word, few).Error(); !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want it to end in %s", got, want)
		}
	}
	if got, want := config.Unknown("rule", "gosec", analyzers.Selectors()).Error(), `unknown rule "gosec"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
