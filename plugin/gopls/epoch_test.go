package gopls

import (
	"os"
	"path/filepath"
	"testing"
)

// A scene is a server that has opened one package, below a settings file.
type scene struct {
	*testing.T

	first            *epoch
	opened, settings string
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
			_, _ = resumeEpoch(s.first.path).find(other)
			_, _ = s.first.find(s.TempDir())
			s.write(filepath.Join(other, ".pgxlint.yml"), "disable: [txleak]")
		}, false},
		"a record is torn": {func(s scene) {
			if err := s.first.append("0123"); err != nil {
				s.Fatal(err)
			}
		}, false},
		"the file is garbage": {func(s scene) {
			s.write(s.first.path, "not a name\n")
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			opened := t.TempDir()
			settings := filepath.Join(filepath.Dir(opened), ".pgxlint.yml")
			first := resumeEpoch(filepath.Join(t.TempDir(), "epoch"))
			s := scene{t, first, opened, settings}
			s.write(settings, "disable: [txleak]")
			if found, err := first.find(opened); err != nil || len(found.Selections) != 1 {
				t.Fatalf("found %v, %v", found, err)
			}
			c.between(s)
			if next := resumeEpoch(first.path); (next.name == first.name) != c.lasts || !epochName.MatchString(next.name) {
				t.Errorf("the epoch %s is followed by %s", first.name, next.name)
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
