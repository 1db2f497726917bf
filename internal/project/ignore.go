package project

import (
	"bytes"
	"os"
	"slices"
	"strings"
)

// ignores are the ignore directives of a go.mod.
type ignores struct {
	root     string
	patterns []string
}

func (m Module) ignores() ignores {
	found := ignores{root: m.Root}
	if content, _ := os.ReadFile(m.Manifest()); !bytes.Contains(content, []byte("ignore")) {
		return found // a long go.mod takes a millisecond to parse
	}
	for _, directive := range m.manifest().Ignore {
		found.patterns = append(found.patterns, directive.Path)
	}
	return found
}

// cover matches as the go command does: "./x" only at the root, and "x" at any depth.
func (i ignores) cover(dir string) bool {
	return slices.ContainsFunc(i.patterns, func(pattern string) bool {
		path := "/" + Relative(i.root, dir) + "/"
		pattern, rooted := strings.CutPrefix(pattern, "./")
		at := strings.Index(path, strings.TrimSuffix("/"+strings.TrimPrefix(pattern, "/"), "/")+"/")
		return at == 0 || at > 0 && !rooted
	})
}

// IsIgnored reports whether the go.mod of a directory keeps wildcards out of it.
func IsIgnored(dir string) bool {
	return Module{Root: Nearest(dir, "go.mod")}.ignores().cover(dir)
}
