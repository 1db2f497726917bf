// Package epoch names a stretch of time, across processes, in which no input that a host's cache
// cannot see has changed. With the name in the cache's keys, no result outlives its inputs.
//
// An epoch's file has the name on the first line, and then a record of each input that was used.
// Records are only appended, so processes that run at once lose none; without the file the epoch is over.
package epoch

import (
	"crypto/rand"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"
)

// An Epoch is safe for concurrent use.
type Epoch struct {
	Name string // upper-case letters and digits

	path     string
	recorded sync.Map // of records
}

// validName matches what rand.Text returns.
var validName = regexp.MustCompile(`^[A-Z2-7]{26,}$`)

// Resume continues the epoch in a file, if that has at most limit records and they all still hold, or else begins one.
func Resume(path string, limit int, holds func(record string) bool) *Epoch {
	e := &Epoch{path: path}
	text, _ := os.ReadFile(path) // an epoch that cannot be read is over
	name, records, found := strings.Cut(string(text), "\n")
	if found && validName.MatchString(name) && strings.Count(records, "\n") <= limit && e.adopt(records, holds) && e.append("") == nil {
		e.Name = name
		_ = os.Chtimes(path, time.Time{}, time.Now()) // a cache removes the files that look unused
		return e
	}
	e = &Epoch{Name: rand.Text(), path: path}
	_ = os.Remove(path)
	// If another process is first, or the file cannot be made, no later one will know this name.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		_, _ = file.WriteString(e.Name + "\n")
		_ = file.Close()
	}
	return e
}

func (e *Epoch) adopt(records string, holds func(string) bool) bool {
	for line := range strings.Lines(records) {
		record, whole := strings.CutSuffix(line, "\n")
		if !whole || !holds(record) {
			return false
		}
		e.recorded.Store(record, true)
	}
	return true
}

// Record notes an input, in one line. That must come before any result that depends on it is cached.
func (e *Epoch) Record(record string) {
	if _, known := e.recorded.LoadOrStore(record, true); !known && e.append(record+"\n") != nil {
		_ = os.Remove(e.path)
	}
}

func (e *Epoch) append(text string) error {
	file, err := os.OpenFile(e.path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.WriteString(text)
	return err
}
