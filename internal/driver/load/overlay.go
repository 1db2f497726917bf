package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/pgxlint/pgxlint/internal/project"
)

// An overlayIndex is the file that the go command's -overlay names.
type overlayIndex struct {
	Replace map[string]string // the file that backs each path; none if the path is deleted
}

// goFlag matches a word of GOFLAGS. Quotes count only around a whole word.
var goFlag = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

// flag returns the value that GOFLAGS gives a flag, or "".
func (e Env) flag(name string) (value string) {
	for _, match := range goFlag.FindAllStringSubmatch(e["GOFLAGS"], -1) {
		if given, ok := strings.CutPrefix(strings.TrimLeft(match[1]+match[2]+match[3], "-"), name+"="); ok {
			value = given
		}
	}
	return value
}

// readOverlay returns what an -overlay in GOFLAGS replaces, with absolute paths.
func (q Query) readOverlay(env Env) (map[string]string, error) {
	backing := map[string]string{}
	name := env.flag("overlay")
	if name == "" {
		return backing, nil
	}
	var index overlayIndex
	text, err := os.ReadFile(project.Absolute(q.WorkDir, name))
	if err == nil {
		err = json.Unmarshal(text, &index)
	}
	if err != nil {
		return nil, fmt.Errorf("-overlay=%s in GOFLAGS: %w", name, err)
	}
	for path, backer := range index.Replace {
		if backer != "" {
			backer = project.Absolute(q.WorkDir, backer)
		}
		backing[project.Absolute(q.WorkDir, path)] = backer
	}
	return backing, nil
}

// writeOverlay puts both overlays in dir, and returns the index file. The go command
// takes only one, and would read relative paths from the directory where it runs.
func (f *Files) writeOverlay(dir string) (string, error) {
	index := overlayIndex{maps.Clone(f.backing)}
	copies := 0
	for path, content := range f.overlay {
		if content == nil {
			index.Replace[path] = ""
			continue
		}
		copies++
		index.Replace[path] = filepath.Join(dir, strconv.Itoa(copies))
		if err := os.WriteFile(index.Replace[path], content, 0o600); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(index)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}

// outdatesVendor reports whether the overlay's requirements are not those of the vendor directory on disk.
// The go command reads vendor/modules.txt past any overlay, so it must then take them from the module cache.
func (g *Graph) outdatesVendor() bool {
	differs := func(path string) bool {
		content, replaced := g.Overlay[path]
		onDisk, _ := os.ReadFile(path)
		return replaced && !bytes.Equal(content, onDisk)
	}
	list := filepath.Join(filepath.Dir(cmp.Or(g.Env["GOWORK"], g.Env["GOMOD"])), "vendor", "modules.txt")
	return differs(list) || g.Files.overlay.Has(list) && differs(g.Env["GOMOD"])
}

// overlays reports whether either overlay replaces a file in dir.
func (f *Files) overlays(dir string) bool {
	return hasFileIn(dir, f.overlay) || hasFileIn(dir, f.backing)
}

func hasFileIn[Content string | []byte](dir string, overlay map[string]Content) bool {
	for path := range overlay {
		if filepath.Dir(path) == dir {
			return true
		}
	}
	return false
}
