package gopls

import (
	"go/token"
	"os"
	"path/filepath"
	"testing"
)

// A scene is a server that has opened one package, below a settings file.
type scene struct {
	*testing.T

	first                  settingsEpoch
	path, opened, settings string
}

func (s scene) write(path, text string) {
	s.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
}

func TestEpochLastsWhileTheSettingsDo(t *testing.T) {
	for name, c := range map[string]struct {
		between func(s scene)
		lasts   bool
	}{
		"nothing changes": {func(scene) {}, true},
		"a comment is added": {func(s scene) {
			s.write(s.settings, "# why\ndisable: [txleak]")
		}, true},
		"a rule is turned on": {func(s scene) {
			s.write(s.settings, "")
		}, false},
		"the settings break": {func(s scene) {
			s.write(s.settings, "disabel: [txleak]")
		}, false},
		"a nearer file appears": {func(s scene) {
			s.write(filepath.Join(s.opened, ".pgxlint.yml"), "disable: [txleak]")
		}, false},
		"a change is used and undone": {func(s scene) {
			s.write(s.settings, "")
			_, _ = s.first.find(s.opened)
			s.write(s.settings, "disable: [txleak]")
		}, false},
		"a second server's package changes": {func(s scene) {
			other := s.TempDir()
			_, _ = resumeSettings(s.path).find(other)
			_, _ = s.first.find(s.TempDir())
			s.write(filepath.Join(other, ".pgxlint.yml"), "disable: [txleak]")
		}, false},
		"a record is torn": {func(s scene) {
			s.write(s.path, s.first.Name+"\n0123")
		}, false},
		"the file is garbage": {func(s scene) {
			s.write(s.path, "not a name\n")
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			opened := t.TempDir()
			settings := filepath.Join(filepath.Dir(opened), ".pgxlint.yml")
			path := filepath.Join(t.TempDir(), "epoch")
			first := resumeSettings(path)
			s := scene{t, first, path, opened, settings}
			s.write(settings, "disable: [txleak]")
			if found, err := first.find(opened); err != nil || len(found.Selections) != 1 {
				t.Fatalf("found %v, %v", found, err)
			}
			c.between(s)
			if next := resumeSettings(path); (next.Name == first.Name) != c.lasts || !token.IsIdentifier("pgxlint"+next.Name) {
				t.Errorf("the epoch %s is followed by %s", first.Name, next.Name)
			}
		})
	}
}

func TestEachServerHasItsOwnEpochWithoutACache(t *testing.T) {
	t.Setenv("PGXLINT_CACHE", "off")
	first, second := Analyzers(), Analyzers()
	if name := first[len(first)-1].Name; name == second[len(second)-1].Name {
		t.Errorf("both have %s", name)
	}
}
