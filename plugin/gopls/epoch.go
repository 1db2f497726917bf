package gopls

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
)

// An epoch is a stretch of time, across restarts, in which no opened package's settings have changed.
//
// Its file has the name on the first line, and then a record for each directory whose settings were used.
// Records are only appended, so servers that run at once lose none; without the file the epoch is over.
type epoch struct {
	name     string
	path     string
	recorded sync.Map // of records
}

// epochName matches what rand.Text returns.
var epochName = regexp.MustCompile(`^[A-Z2-7]{26,}$`)

// maxRecords bounds the work at start-up, which reads the settings of each directory.
const maxRecords = 500

// resumeEpoch continues the epoch in a file, if all its records still hold, or else begins one.
func resumeEpoch(path string) *epoch {
	e := &epoch{path: path}
	text, _ := os.ReadFile(path) // an epoch that cannot be read is over
	name, records, found := strings.Cut(string(text), "\n")
	if found && epochName.MatchString(name) && e.adopt(records) && e.append("") == nil {
		e.name = name
		return e
	}
	e = &epoch{name: rand.Text(), path: path}
	_ = os.Remove(path)
	// If another server is first, or the file cannot be made, no later one will know this name.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		_, _ = file.WriteString(e.name + "\n")
		_ = file.Close()
	}
	return e
}

// adopt reports whether each record is what its directory's settings give today.
func (e *epoch) adopt(records string) bool {
	if strings.Count(records, "\n") > maxRecords {
		return false
	}
	for line := range strings.Lines(records) {
		_, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		dir, err := strconv.Unquote(quoted)
		if err != nil {
			return false
		}
		if settings, err := config.Find(dir); line != record(dir, settings, err) {
			return false
		}
		e.recorded.Store(line, true)
	}
	return true
}

// find returns a directory's settings, having recorded them before any finding can be made under them.
func (e *epoch) find(dir string) (analyzers.Settings, error) {
	settings, err := config.Find(dir)
	line := record(dir, settings, err)
	if _, known := e.recorded.LoadOrStore(line, true); !known && e.append(line) != nil {
		_ = os.Remove(e.path)
	}
	return settings, err
}

func record(dir string, settings analyzers.Settings, failure error) string {
	return fmt.Sprintf("%x %q\n", sha256.Sum256(fmt.Append(nil, settings.Digest(), failure)), dir)
}

func (e *epoch) append(text string) error {
	file, err := os.OpenFile(e.path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.WriteString(text)
	return err
}
