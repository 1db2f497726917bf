package load

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A watch lists what the go command reads to find packages, beyond fixed files.
type watch struct {
	Dirs      []string // their entries and the heads of their Go files count
	Manifests []string // their content counts
	Present   []string // only their existence counts
}

// A Footprint is what a graph was read from. It outlives the graph, and tells from modification times alone whether that still holds.
type Footprint struct {
	watch watch
	start time.Time
}

// Footprint returns the graph's.
func (g *Graph) Footprint() *Footprint { return &Footprint{g.watch(), g.start} }

// IsTouched reports whether a package, or one of some other paths, may have been written, added or removed since the graph was loaded.
func (f *Footprint) IsTouched(others []string) bool {
	watched := f.watch
	watched.Present = slices.Concat(watched.Present, others)
	return watched.touchedSince(f.start)
}

// state returns a digest that stays the same while the go command would give the same answer.
func (w *watch) state(files *Files) cache.Key {
	dirs := make([]string, len(w.Dirs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range w.Dirs {
		group.Go(func() error {
			dirs[i] = dirState(files, dir)
			return nil
		})
	}
	_ = group.Wait()
	parts := []string{cache.Hash(dirs...)}
	for _, path := range w.Manifests {
		file, err := files.Read(path)
		parts = append(parts, string(file.Sum[:]), strconv.FormatBool(err == nil))
	}
	for _, path := range w.Present {
		parts = append(parts, strconv.FormatBool(files.overlay.Has(path)))
	}
	return cache.Hash(parts...)
}

func dirState(files *Files, dir string) cache.Key {
	var parts []string
	for _, entry := range visibleEntries(files.overlay, dir) {
		parts = append(parts, entry.Name(), entry.Type().String())
		if isGoFile(entry) {
			file, err := files.Read(filepath.Join(dir, entry.Name()))
			parts = append(parts, head(file.Content), strconv.FormatBool(err == nil))
		}
	}
	return cache.Hash(parts...)
}

// head returns what the go command reads of a Go file: all up to the end of
// the imports, and the embed directives.
func head(content []byte) string {
	file, err := parseHead(content)
	if err != nil || bytes.Contains(content, []byte("//go:embed")) {
		return string(content)
	}
	return string(content[:file.End()-file.FileStart])
}

// touchedSince reports whether anything watched may have been written after a moment.
func (w *watch) touchedSince(moment time.Time) bool {
	paths := slices.Concat(w.Dirs, w.Manifests, w.Present)
	for _, dir := range w.Dirs {
		for _, entry := range visibleEntries(nil, dir) {
			if isGoFile(entry) {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		if err != nil {
			return false
		}
		lag := 20 * time.Millisecond // of the clock that stamps files
		if info.ModTime().Nanosecond() == 0 {
			lag = 2 * time.Second
		}
		return info.ModTime().Add(lag).After(moment)
	})
}

func visibleEntries(version project.Overlay, dir string) []os.DirEntry {
	entries, _ := version.ReadDir(dir) // an unreadable directory differs from one with a package
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return isHidden(entry.Name()) })
}

func isHidden(name string) bool { return name[0] == '.' || name[0] == '_' }

func isGoFile(entry os.DirEntry) bool {
	return strings.HasSuffix(entry.Name(), ".go") && entry.Type()&^os.ModeSymlink == 0
}
