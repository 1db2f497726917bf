// Package moduleview is what an analyzer may know of packages that it does not import: which types a module
// puts in its interfaces, the facts of their methods, where its strings come from, and its SQL files.
//
// The algorithm is variable type analysis (VTA) on a coarse graph. Each package's [Survey] gives the flows
// between holders, and a holder has the types that can reach it. The approximations:
//   - All values of a struct type share one holder for each field, and all calls of a function one for each parameter.
//   - A holder that nothing is seen to fill, as under a DI container, has whatever is put in its interface anywhere.
//   - An interface that nothing is put in, or that a type assertion fills, has the module's types that implement it.
//   - Mocks are never counted, nor is wiring that no program has, if there is other.
package moduleview

import (
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
)

// Targets are the methods that a call may run. One of a library's type has only its Name and Func.
type Targets struct {
	Methods  []Method
	Complete bool // it runs no other
	Wired    bool // each is seen to be put there, and not merely somewhere in the interface
}

// Facts are those of the packages that a module was surveyed from.
type Facts interface {
	// Fact copies an object's fact into another of its type, and reports whether there is one.
	Fact(of Object, into analysis.Fact) bool
}

// A Module is the view of one module. It is safe for concurrent use.
type Module struct {
	Facts

	// Asked, if set, is told of each question that a [View] puts, before that has its answer.
	Asked func(Question)

	// Statements returns those that the module's own packages send, outside tests.
	Statements func() []Statement

	programs       []string
	partial        bool
	failure        error                           // of the first package that could not be surveyed
	open, asserted []string                        // see [Survey]
	digests        map[string]Digests              // by package
	indexed        memo[string, map[string]string] // the same
	interfaces     map[string]*Interface
	types          map[string]*Type
	having         map[Signature][]*Type
	sources        map[Holder][]Holder
	calls          func() map[CallID]*Call
	linking        func() map[string][]string // the programs, by each of their packages
	held           memo[Holder, contents]
	targets        memo[Question, Targets]
	answers        memo[Question, [sha256.Size]byte]

	root             string
	surveys          []*Survey
	dirs             map[string]string // by package
	habits           []string
	texts            func() texts
	files            *migration.Tree
	databases        sync.Map // by the key of a selection
	statementsDigest func() string
}

// New joins the surveys of the packages of the module in a directory, and of those that they import.
// Other files are read in the version that the packages were.
func New(root string, version project.Overlay, surveys []*Survey, facts Facts) *Module {
	m := &Module{
		Facts: facts, digests: map[string]Digests{}, interfaces: map[string]*Interface{}, types: map[string]*Type{},
		having: map[Signature][]*Type{}, sources: map[Holder][]Holder{},
		calls: sync.OnceValue(func() map[CallID]*Call { return indexCalls(surveys) }),
		root:  root, surveys: surveys, dirs: map[string]string{}, files: migration.NewTree(root, version),
	}
	m.linking = sync.OnceValue(m.indexPrograms)
	m.texts = sync.OnceValue(m.spreadTexts)
	m.Statements, m.statementsDigest = sync.OnceValue(m.listStatements), sync.OnceValue(m.digestStatements)
	for _, s := range surveys {
		m.dirs[s.Package], m.habits = s.Dir, append(m.habits, s.Habits...)
		if m.partial = m.partial || s.Partial; s.Program {
			m.programs = append(m.programs, s.Package)
		}
		m.open, m.digests[s.Package] = append(m.open, s.Open...), s.Digests
		if s.Failure != "" && m.failure == nil {
			m.failure = errors.New(s.Failure)
		}
		m.asserted = append(m.asserted, s.Asserted...)
		for i := range s.Interfaces {
			m.interfaces[s.Interfaces[i].Name] = &s.Interfaces[i]
		}
		for i := range s.Types {
			t := &s.Types[i]
			m.types[t.Name] = t
			for _, method := range t.Methods {
				m.having[method.Signature] = append(m.having[method.Signature], t)
			}
		}
	}
	m.connect(surveys)
	slices.Sort(m.programs)
	return m
}

// Targets returns what calling a method on a holder's value may run. All who ask share its Methods.
func (m *Module) Targets(holder Holder, name string) Targets {
	return m.targets.of(Question{Holder: holder, Name: name}, m.findTargets)
}

func (m *Module) findTargets(q Question) Targets {
	held, name := m.contentsOf(q.Holder), q.Name
	targets := Targets{Complete: !held.open && len(held.types) > 0, Wired: !held.merged}
	for _, typeName := range held.types {
		if t := m.types[typeName]; t == nil {
			dot := strings.LastIndex(typeName, ".")
			targets.Methods = append(targets.Methods, Method{Name: name, Func: Object{typeName[:max(dot, 0)], typeName[dot+1:] + "." + name}})
		} else if i := slices.IndexFunc(t.Methods, func(method Method) bool { return method.Name == name }); i >= 0 {
			targets.Methods = append(targets.Methods, t.Methods[i])
		} else {
			targets.Complete = false
		}
	}
	return targets
}
