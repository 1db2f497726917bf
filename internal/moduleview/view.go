package moduleview

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/sql/catalog"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
)

// A View is a module as one package's analyzers see it. It notes their questions, and gets
// the module only once there is one. If that fails, or the module is nil, it knows nothing.
type View struct {
	module func() (*Module, error)

	mu          sync.Mutex
	asked       map[Question]bool
	resolved    map[Resolution]bool
	readsSchema bool // beyond what those show
}

// NewView returns a view that calls find at most once.
func NewView(find func() (*Module, error)) *View {
	return &View{module: sync.OnceValues(find), asked: map[Question]bool{}, resolved: map[Resolution]bool{}}
}

func (v *View) ask(q Question) *Module {
	v.mu.Lock()
	isNew := !v.asked[q]
	v.asked[q] = true
	v.mu.Unlock()
	m, _ := v.module()
	if isNew && m != nil && m.Asked != nil {
		m.Asked(q)
	}
	return m
}

// Targets is [Module.Targets].
func (v *View) Targets(holder Holder, method string) Targets {
	if m := v.ask(Question{Topic: ofTargets, Holder: holder, Name: method}); m != nil {
		return m.Targets(holder, method)
	}
	return Targets{}
}

// Fact is [Facts.Fact].
func (v *View) Fact(of Object, into analysis.Fact) bool {
	m := v.ask(Question{Topic: ofFacts, Object: Object{of.Package, FactName(of.Name, reflect.TypeOf(into))}})
	return m != nil && m.Fact(of, into)
}

// Call is [Module.Call].
func (v *View) Call(id CallID) Call {
	if m := v.ask(Question{Topic: ofCall, ID: uint64(id)}); m != nil {
		return m.Call(id)
	}
	return Call{}
}

// Programs returns the module's main packages.
func (v *View) Programs() []string {
	if m := v.ask(Question{Topic: ofPrograms}); m != nil {
		return m.programs
	}
	return nil
}

// ProgramsWith returns the main packages that are a package, or import it at any depth.
func (v *View) ProgramsWith(pkg string) []string {
	if m := v.ask(Question{Topic: ofLinking, Name: pkg}); m != nil {
		return m.linking()[pkg]
	}
	return nil
}

// Provenance returns that of a string which may come from any of some places, and the [Module.Way] of its request.
func (v *View) Provenance(places []TextPlace) (found Provenance, way []CallID) {
	for _, place := range places {
		from := place.provenance()
		if !place.IsRoot() {
			if m := v.ask(Question{Topic: ofText, ID: uint64(place)}); m != nil {
				if from = m.Provenance(place); found.Request == 0 {
					way = m.Way(place)
				}
			}
		}
		found = found.with(from)
	}
	return found, way
}

// Has reports whether some package has a habit.
func (v *View) Has(habit string) bool {
	m := v.ask(Question{Topic: ofHabit, Name: habit})
	return m != nil && slices.Contains(m.habits, habit)
}

// File is [Module.File].
func (v *View) File(name Object) (File, bool) {
	if m := v.ask(Question{Topic: ofFile, Object: name}); m != nil {
		return m.File(name)
	}
	return File{}, false
}

func (v *View) catalog(selection migration.Selection) (*catalog.Catalog, error) {
	if m := v.ask(Question{Topic: ofSchema, Name: keyOf(selection)}); m != nil {
		return m.Database(selection).Catalog()
	}
	return new(catalog.Catalog), nil
}

// Usage returns what the module's statements show together, and those statements.
func (v *View) Usage(selection migration.Selection) (*catalog.Usage, []Statement) {
	_, _ = v.catalog(selection) // the usage holds only while that does
	v.mu.Lock()
	v.readsSchema = true
	v.mu.Unlock()
	if m := v.ask(Question{Topic: ofStatements}); m != nil {
		return m.Database(selection).Usage(), m.Statements()
	}
	return new(catalog.Catalog).Usage(nil), nil
}

// Questions returns those so far, sorted.
func (v *View) Questions() []Question {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.SortedFunc(maps.Keys(v.asked), func(a, b Question) int {
		return cmp.Or(cmp.Compare(a.Object.Package, b.Object.Package), cmp.Compare(a.Object.Name, b.Object.Name), cmp.Compare(a.Holder.Type, b.Holder.Type),
			cmp.Compare(a.Holder.Place, b.Holder.Place), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Topic, b.Topic))
	})
}

// Err returns why a question went unanswered, or was answered without one of the packages.
func (v *View) Err() error {
	v.mu.Lock()
	asked := len(v.asked) > 0
	v.mu.Unlock()
	if !asked {
		return nil
	}
	m, err := v.module()
	if m != nil && err == nil {
		return m.failure
	}
	return err
}
