package moduleview

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// A Question is one thing that was asked of a view: a call's targets, the facts of an object, a call's place, or else the programs.
type Question struct {
	Holder Holder
	Method string
	Object Object
	Call   CallID
}

// Answers returns a digest of the answers to some questions. What was concluded from them holds while that stays the same.
func (m *Module) Answers(questions []Question) string {
	sum := sha256.New()
	for _, q := range questions {
		switch {
		case q.Method != "":
			fmt.Fprintln(sum, m.Targets(q.Holder, q.Method))
		case q.Object.Package != "":
			fmt.Fprintln(sum, m.digests[q.Object.Package].of(q.Object.Name))
		case q.Call != 0:
			fmt.Fprintln(sum, m.Call(q.Call))
		default:
			fmt.Fprintln(sum, m.programs)
		}
	}
	return string(sum.Sum(nil))
}

// A View is a module as one package's analyzers see it. It notes their questions, and gets
// the module only once there is one. If that fails, or the module is nil, it knows nothing.
type View struct {
	module func() (*Module, error)

	mu    sync.Mutex
	asked map[Question]bool
}

// NewView returns a view that calls find at most once.
func NewView(find func() (*Module, error)) *View {
	return &View{module: sync.OnceValues(find), asked: map[Question]bool{}}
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
	if m := v.ask(Question{Holder: holder, Method: method}); m != nil {
		return m.Targets(holder, method)
	}
	return Targets{}
}

// Fact is [Facts.Fact].
func (v *View) Fact(of Object, into analysis.Fact) bool {
	m := v.ask(Question{Object: of})
	return m != nil && m.Fact(of, into)
}

// Call is [Module.Call].
func (v *View) Call(id CallID) Call {
	if m := v.ask(Question{Call: id}); m != nil {
		return m.Call(id)
	}
	return Call{}
}

// Programs returns the module's main packages.
func (v *View) Programs() []string {
	if m := v.ask(Question{}); m != nil {
		return m.programs
	}
	return nil
}

// Questions returns those so far, sorted.
func (v *View) Questions() []Question {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.SortedFunc(maps.Keys(v.asked), func(a, b Question) int {
		return cmp.Or(cmp.Compare(a.Object.Package, b.Object.Package), cmp.Compare(a.Object.Name, b.Object.Name), cmp.Compare(a.Holder.Type, b.Holder.Type),
			cmp.Compare(a.Holder.Place, b.Holder.Place), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Call, b.Call))
	})
}

// Err returns why a question went unanswered, if one did.
func (v *View) Err() error {
	v.mu.Lock()
	asked := len(v.asked) > 0
	v.mu.Unlock()
	if !asked {
		return nil
	}
	_, err := v.module()
	return err
}
