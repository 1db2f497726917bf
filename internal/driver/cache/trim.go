package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

const (
	entrySuffix = ".pgxlint"
	trimMark    = "trimmed" + entrySuffix // its time is that of the last trim

	useResolution = time.Hour // an entry's time is that of its last use, to within this
	trimInterval  = 24 * time.Hour
	maxIdle       = 5 * 24 * time.Hour
)

// ourFile matches the names that we write; the directory may hold other things.
var ourFile = regexp.MustCompile(`^([0-9a-f]{64}|trimmed)\` + entrySuffix + `$`)

// Trim removes the entries that have long been unused, at most once a day.
func (c Cache) Trim() {
	mark := filepath.Join(c.dir, trimMark)
	if c.On() && idle(mark, trimInterval) && os.WriteFile(mark, []byte{'\n'}, 0o600) == nil {
		_ = remove(c.dir, func(path string) bool { return idle(path, maxIdle) })
	}
}

// Clean removes every entry.
func Clean() error {
	if dir := directory(); dir != "" {
		return remove(dir, func(string) bool { return true })
	}
	return nil
}

func idle(path string, period time.Duration) bool {
	info, err := os.Stat(path)
	return err != nil || time.Since(info.ModTime()) > period
}

// remove deletes those of our files that are doomed, and returns the first failure.
func remove(dir string, doomed func(path string) bool) error {
	entries, failure := os.ReadDir(dir)
	if errors.Is(failure, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); ourFile.MatchString(entry.Name()) && doomed(path) {
			if err := os.Remove(path); failure == nil && !errors.Is(err, fs.ErrNotExist) {
				failure = err
			}
		}
	}
	return failure
}
