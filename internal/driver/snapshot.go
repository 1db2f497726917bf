package driver

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Snapshot is all that a module's view is made of. It holds no syntax and no types, and gob can carry it.
type Snapshot struct {
	Root    string
	Surveys []*moduleview.Survey
	Facts   map[string][]byte // by package

	footprint *load.Footprint
	overlay   map[string][]byte
}

// Survey is [Module] for a host that outlives the run, or that spreads over processes. cfg.Dir is the module's root.
func Survey(ctx context.Context, cfg Config) (snapshot *Snapshot, err error) {
	err = cfg.firstStage(ctx, func(r *run) {
		snapshot = r.snapshot()
		snapshot.footprint = r.graph.Footprint()
	})
	return snapshot, err
}

// Prime fixes the encoding of the analyzers' facts, which depends on what else gob has seen before.
func Prime(analyzers []*analysis.Analyzer) error {
	_, err := newSuite(analyzers, "", "")
	return err
}

// IsStale reports whether a file may have changed since [Survey] read it, or since the snapshot's view did.
func (s *Snapshot) IsStale(view *moduleview.Module) bool {
	return s.footprint == nil || s.footprint.IsTouched(view.Files())
}

// Module returns the view, given the analyzers that the snapshot was made with.
func (s *Snapshot) Module(analyzers []*analysis.Analyzer) (*moduleview.Module, error) {
	suite, err := newSuite(analyzers, "", "")
	if err != nil {
		return nil, err
	}
	return s.module(suite, func(path string) func() (factSet, error) {
		return sync.OnceValues(func() (factSet, error) { return suite.decode(s.Facts[path]) })
	}), nil
}

func (s *Snapshot) module(suite *suite, factsOf func(path string) func() (factSet, error)) *moduleview.Module {
	facts := moduleFacts{suite, map[string]func() (factSet, error){}}
	for path := range s.Facts {
		facts.packages[path] = factsOf(path)
	}
	return moduleview.New(s.Root, s.overlay, s.Surveys, facts)
}

// moduleFacts are the facts of a module's members, decoded on demand.
type moduleFacts struct {
	suite    *suite
	packages map[string]func() (factSet, error)
}

func (m moduleFacts) Fact(of moduleview.Object, into analysis.Fact) bool {
	decode, ok := m.packages[of.Package]
	if !ok {
		return false
	}
	set, err := decode()
	if err != nil {
		panic(fmt.Sprintf("reading the facts of %s: %v", of.Package, err))
	}
	return copyFact(into, set[m.suite.keyOf(of.Name, reflect.TypeOf(into))])
}
