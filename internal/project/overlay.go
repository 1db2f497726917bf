package project

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// An Overlay is a version of the files on disk: the contents that differ, by absolute path, and nil
// for a file that it lacks. As for the go command's -overlay, a file brings the directories above it.
type Overlay map[string][]byte

// ReadFile is [os.ReadFile] in this version.
func (o Overlay) ReadFile(path string) ([]byte, error) {
	switch content, differs := o[path]; {
	case !differs:
		return os.ReadFile(path)
	case content != nil:
		return content, nil
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
}

// Stat is [os.Stat] in this version.
func (o Overlay) Stat(path string) (fs.FileInfo, error) {
	if _, differs := o[path]; differs {
		content, err := o.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return overlaid{name: filepath.Base(path), size: len(content)}, nil
	}
	info, err := os.Stat(path)
	if err != nil && len(o.added(path)) > 0 {
		return overlaid{name: filepath.Base(path), mode: fs.ModeDir}, nil
	}
	return info, err
}

// Has reports whether this version has something at a path.
func (o Overlay) Has(path string) bool {
	_, err := o.Stat(path)
	return err == nil
}

// ReadDir is [os.ReadDir] in this version.
func (o Overlay) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if len(o) == 0 {
		return entries, err
	}
	byName := o.added(dir)
	if len(byName) > 0 {
		err = nil
	}
	for _, entry := range entries {
		if _, differs := o[filepath.Join(dir, entry.Name())]; !differs && byName[entry.Name()] == nil {
			byName[entry.Name()] = entry
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), err
}

// added returns the entries that the overlay puts in a directory.
func (o Overlay) added(dir string) map[string]fs.DirEntry {
	const separator = string(filepath.Separator)
	entries, prefix := map[string]fs.DirEntry{}, strings.TrimSuffix(dir, separator)+separator
	for path, content := range o {
		if rest, below := strings.CutPrefix(path, prefix); below && content != nil {
			info := overlaid{name: rest, size: len(content)}
			if name, _, isDir := strings.Cut(rest, separator); isDir {
				info = overlaid{name: name, mode: fs.ModeDir}
			}
			entries[info.name] = fs.FileInfoToDirEntry(info)
		}
	}
	return entries
}

// Glob is [filepath.Glob] in this version. A bad pattern matches nothing.
func (o Overlay) Glob(pattern string) []string {
	matches, _ := filepath.Glob(pattern)
	for file := range o {
		for _, path := range Upward(file) {
			if ok, _ := filepath.Match(pattern, path); ok {
				matches = append(matches, path)
			}
		}
	}
	slices.Sort(matches)
	return slices.DeleteFunc(slices.Compact(matches), func(path string) bool {
		content, differs := o[path]
		return differs && content == nil
	})
}

// Nearest returns the nearest directory at or above dir that holds something of that name, or "".
func (o Overlay) Nearest(dir, name string) string {
	for _, at := range Upward(dir) {
		if o.Has(filepath.Join(at, name)) {
			return at
		}
	}
	return ""
}

// overlaid describes a file or a directory that an overlay holds.
type overlaid struct {
	name string
	size int
	mode fs.FileMode
}

func (o overlaid) Name() string      { return o.name }
func (o overlaid) Size() int64       { return int64(o.size) }
func (o overlaid) Mode() fs.FileMode { return o.mode }
func (o overlaid) IsDir() bool       { return o.mode.IsDir() }
func (overlaid) ModTime() time.Time  { return time.Time{} }
func (overlaid) Sys() any            { return nil }
