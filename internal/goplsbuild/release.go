package goplsbuild

import (
	"cmp"
	"fmt"
	"go/version"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// A release of gopls, with the Go that it needs.
type release struct{ name, needs string }

// releases holds the ones that take the hook, newest first.
var releases = []release{{"v0.25.0", "go1.27"}, {"v0.24.0", "go1.27"}, {"v0.23.0", "go1.26"}}

var goLanguage = regexp.MustCompile(`go\d+\.\d+`)

// pickRelease returns the wanted release, or else the newest, that the user's Go can build.
func pickRelease(wanted, goVersion string) (string, error) {
	builds := func(r release) bool { return version.Compare(goLanguage.FindString(goVersion), r.needs) >= 0 }
	candidates := releases
	if wanted != "" {
		wanted = "v" + strings.TrimPrefix(wanted, "v")
		i := slices.IndexFunc(releases, func(r release) bool { return semver.Compare(r.name, wanted) <= 0 })
		if i < 0 {
			return "", fmt.Errorf("cannot build gopls %s: name a release from %s on", wanted, releases[len(releases)-1].name)
		}
		candidates = releases[i : i+1]
	}
	if i := slices.IndexFunc(candidates, builds); i >= 0 {
		return cmp.Or(wanted, candidates[i].name), nil
	}
	oldest := candidates[len(candidates)-1]
	return "", fmt.Errorf("gopls %s needs %s or newer, and the go on PATH is %s; put a newer Go first on PATH",
		cmp.Or(wanted, oldest.name), oldest.needs, goVersion)
}
