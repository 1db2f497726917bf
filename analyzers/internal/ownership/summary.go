package ownership

import (
	"fmt"
	"go/token"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
)

// A Summary is all that a caller needs to know of a function. It is exported
// as a fact, so that wrappers in other packages need no annotation.
type Summary struct {
	Nodes     []Node // a parent comes before its children
	Results   [][]int
	Effects   []NodeEffect
	Handlings []Handling
	Halts     bool // it never returns
}

// AFact makes a Summary a fact.
func (*Summary) AFact() {}

func (s *Summary) String() string {
	return fmt.Sprintf("%d places, %d effects", len(s.Nodes), len(s.Effects))
}

// A Node is a place that the caller can reach: below an argument or a global, or newly made.
type Node struct {
	Parent int    // 1 + the parent's index; 0 for a root
	Step   string // from the parent, or a global's name
	Origin origin
	Param  int

	Kind    model.Kind
	Holds   []int
	Boxed   []string
	IsFunc  bool
	Effects []NodeEffect // of calling it
	Duty    *Duty        // if it is a resource that the function obtained
	From    []int
	Config  []int // of a pool
}

// A NodeEffect is an effect on nodes.
type NodeEffect struct {
	Action

	On, Within   []int
	Context, SQL int // 1 + the parameter that supplies it; 0 for none
}

// A Duty is what comes with a resource from the function that obtained it.
type Duty struct {
	Owed bool   // the receiver must end it
	Then []Fact // of the results, whenever it was obtained

	Certain    bool // no call returns without making a resource of its kind
	Lifelong   bool // a cancel func whose context has no parent, as a service's has not
	NilOnError bool // so ending it before the error is checked panics

	// Of a pool only:
	Eager       bool // making it proves that the database answers
	Pinged      bool
	PingDropped bool
	Listed      bool // its Close is on a global list
	Closed      bool
	Exposed     bool   // unknown code has something that holds it
	Lost        bool   // unknown code has the pool itself
	Provider    string // the constructor, if a DI container has it

	// Where pgx made it, for a caller in the same package. Facts do not carry these.
	makerPos     token.Pos
	makerPackage string
}

// A Handling is what a function does to a resource that it borrows.
type Handling struct {
	Node     int
	Kind     model.Kind
	Outcomes []Outcome
}

// An Outcome is one way in which a call may go.
type Outcome struct {
	Given []Fact // of the arguments
	Marks Marks
	Then  []Fact // of the results
}

// A Fact says that an argument or a result is nil or false, or that it is not.
type Fact struct {
	Index  int
	Target bool // it is about the variable that the argument points to
	Truth  paths.Truth
}
