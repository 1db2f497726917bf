// Package summary holds the facts that say what a function does, so that its callers need not read it.
// They are free of positions: moving a line changes no fact.
package summary

import (
	"go/token"

	"github.com/pgxlint/pgxlint/analyzers/internal/route"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Func is all that a caller needs to know of a function.
type Func struct {
	Nodes       []Node  // a parent comes before its children
	Results     [][]int // the nodes that each result may be
	Effects     []Effect
	Transitions []Transition
	Halts       bool // it never returns
	KeepsErrors bool // it is named like a logger, but stores an error that it is given
}

// AFact makes a summary a fact.
func (*Func) AFact() {}

// A Node is a place that the caller can reach: below an argument or a global, or newly made.
type Node struct {
	Parent int    // 1 + the parent's index; 0 for a root
	Step   string // from the parent, or a global's name
	Origin heap.Origin
	Param  int

	Kind       model.Kind
	Holds      []int
	Types      []string // that it has, where it was put in an interface
	Open       bool     // a callback may have filled it, or a port returned it
	IsFunc     bool
	Effects    []Effect    // of calling it
	Fills      []int       // of an option, what it stores in its parameter
	Held       int         // of an iterator, as in an [Effect]: while it yields
	Obligation *Obligation // if it is a resource that the function obtained
	From       []int
	Config     []int // of a pool
}

// An Effect is an action on nodes.
type Effect struct {
	Action

	On, Within    []int
	Args          [][]int // of a Call, an Invoke or a Use, without the receiver
	Results       []int   // of a call through a port: 1 + the node for each; 0 for none
	Held          int     // 1 + the node of what is still open by then, or of its pool; 0 for none
	Context, Text int     // 1 + the parameter that supplies it; 0 for none
	Route         route.Route
}

// An Obligation is what comes with a resource from the function that obtained it.
type Obligation struct {
	Owed  bool        // the receiver must end it
	Then  []Condition // on the results, whenever it was obtained
	Route route.Route // to the driver's call

	Certain    bool // no call returns without making a resource of its kind
	Lifelong   bool // a cancel func whose context has no parent, as a service's has not
	NilOnError bool // so ending it before the error is checked panics

	Several bool  // it stands for the elements of a slice, which may have none
	Tended  State // what the functions that it came through, or other code, may do to it at any time

	History // of a long-lived resource

	// Where the driver made it, for a caller in the same package. Facts do not carry these.
	makerPos     token.Pos
	makerPackage string
}

// A History is what has been done about a pool, on whatever path.
type History struct {
	Eager       bool // making it proves that the database answers
	Pinged      bool
	PingDropped bool
	Listed      bool // its Close is on a global list
	Closed      bool
	Exposed     bool   // unknown code has something that holds it
	Lost        bool   // unknown code has the pool itself
	Buried      bool   // it lies deeper than is followed, so no path shows what becomes of it
	Provider    string // the constructor, if a DI container has it
}

// MadeAt returns the obligation with the place where the driver made its resource.
func (o Obligation) MadeAt(pos token.Pos, pkg string) Obligation {
	o.makerPos, o.makerPackage = pos, pkg
	return o
}

// MakerIn returns where the driver made the resource if that is in a package, else NoPos.
func (o Obligation) MakerIn(pkg string) token.Pos {
	if o.makerPackage != pkg {
		return token.NoPos
	}
	return o.makerPos
}

// A MethodSet is what the methods of a type do. It travels with each summary
// that puts the type in an interface, for the caller may be unable to name the type.
type MethodSet struct {
	Type    string
	Methods []Method // sorted by name; those that do nothing are left out
}

// A Method is one method of a type.
type Method struct {
	Name    string
	Via     []string          // the embedded fields that it is promoted through
	Summary *Func             // nil if it is an embedded interface's or a library's, or is not followed
	Holder  moduleview.Holder // of that interface
	Blocks  string            // the name of a library's method that waits for something other than the database
}
