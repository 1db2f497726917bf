package hostview

import (
	"encoding/json"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/epoch"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Tracker gives views to a host that caches findings, and tells it when those are stale. That is when a
// question that some analyzer has asked gets another answer, so most edits leave the host's cache as it is.
type Tracker struct {
	finder *Finder
	path   string

	stamping sync.Mutex
	held     map[string]bool // the records that the present views bear out, for an editor asks at each keystroke
	epoch    atomic.Pointer[epoch.Epoch]
}

// An answer is an epoch's record.
type answer struct {
	Scope
	Question moduleview.Question
	Digest   []byte // empty if the module could not be read
}

// maxAnswers sheds the questions of code that is long gone.
const maxAnswers = 100_000

// NewTracker returns a tracker that keeps the answers in a file. The finder becomes its own.
func NewTracker(path string, finder *Finder) *Tracker {
	t := &Tracker{finder: finder, path: path, held: map[string]bool{}}
	finder.asked = func(scope Scope, m *moduleview.Module, q moduleview.Question) {
		t.record(answer{scope, q, []byte(m.Answers([]moduleview.Question{q}))})
	}
	return t
}

// Stamp returns a name for the host's cache keys. It reads no module that nobody has asked about.
func (t *Tracker) Stamp() string {
	t.stamping.Lock()
	defer t.stamping.Unlock()
	if t.finder.refresh() {
		clear(t.held)
	}
	current := epoch.Resume(t.path, maxAnswers, t.holds)
	t.epoch.Store(current)
	return current.Name
}

func (t *Tracker) holds(record string) bool {
	if t.held[record] {
		return true
	}
	var a answer
	if json.Unmarshal([]byte(record), &a) != nil || len(a.Digest) == 0 {
		return false
	}
	m := t.finder.viewOf(a.Scope).module // an error is for the analyzers to report
	t.held[record] = m != nil && m.Answers([]moduleview.Question{a.Question}) == string(a.Digest)
	return t.held[record]
}

// Module serves as [analyzers.Host.Module]. It gives the view as of the last [Tracker.Stamp], or a later one.
func (t *Tracker) Module(dir string) (*moduleview.Module, error) {
	m, err := t.finder.Module(dir)
	if err != nil { // the report of that must not outlive its cause
		t.record(answer{})
	}
	return m, err
}

func (t *Tracker) record(a answer) {
	if current := t.epoch.Load(); current != nil {
		line, _ := json.Marshal(a) // it has only strings
		current.Record(string(line))
	}
}

// Marker returns an analyzer that does nothing, to put an epoch's name in the key of a cache that goes by analyzers' names.
func Marker(name string) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "pgxlint" + name,
		Doc:  "keep stale pgxlint findings out of the cache",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
}
