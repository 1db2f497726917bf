package moduleview

import (
	"slices"

	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sql/replay"
)

// A Survey is what one package adds to the view. It leaves out test code.
type Survey struct {
	Package    string
	Imports    []string
	Program    bool     // it is a main package
	Partial    bool     // some of its code was not read
	Failure    string   // why there is nothing else here, if the fault is pgxlint's
	Open       []string // the interfaces that its ill-typed code may put any type in
	Asserted   []string // the interfaces that a type assertion or reflection may fill, as in a DI container
	Interfaces []Interface
	Types      []Type
	Flows      []Flow
	Digests    Digests
	Calls      []Call // only these and the DDL have positions

	Dir        string
	Statements []Statement
	DDL        []replay.Script // in its Go strings
	Habits     []string        // what it does that bears on all of a program's statements
	Texts      []TextFlow
	Declared   []Declared
	TextPorts  []TextPort
}

// Move makes the survey that of another copy of the code.
func (s *Survey) Move(from, to project.Checkout) {
	s.Dir = from.Move(s.Dir, to)
	for i := range s.Calls {
		s.Calls[i].At.Filename = from.Move(s.Calls[i].At.Filename, to)
	}
	for i := range s.DDL {
		s.DDL[i].Start.File = from.Move(s.DDL[i].Start.File, to)
	}
}

// A Contributor is an analyzer's result that has something for its package's survey.
type Contributor interface{ Contribute(*Survey) }

// An Interface is one that the package declares.
type Interface struct {
	Name       string // qualified by its package's path
	Signatures []Signature
	Plain      bool // any type may have its methods by chance
}

// A Signature identifies a method's name and type.
type Signature uint64

// A Type is one with methods that the package declares.
type Type struct {
	Name    string
	Mock    bool
	Methods []Method
}

// A Method is what calling a method on a value of a known type runs.
type Method struct {
	Name      string
	Signature Signature
	Via       []string // the embedded fields that it is promoted through
	Func      Object   // zero if the last of those is an interface
	Holder    Holder   // that interface
}

// An Object names a function, or a method as "Type.Method". With no Name it is the package itself.
type Object struct{ Package, Name string }

// A Holder is somewhere that values of an interface are kept: a field, a global, a function's
// parameter or its result. With no Place it stands for all of a type's values, and that may be a concrete type.
type Holder struct{ Type, Place string }

// IsZero reports whether there is no holder, as for a value that is not of an interface.
func (h Holder) IsZero() bool { return h.Type == "" }

// A Flow says that what one holder has may be copied to another.
type Flow struct{ From, To Holder }

// A Surveyor surveys one package. It is an analyzer's result, so that hosts which need no survey make none.
type Surveyor func() *Survey

// Note adds a habit.
func (s *Survey) Note(habit string) {
	if habit != "" && !slices.Contains(s.Habits, habit) {
		s.Habits = append(s.Habits, habit)
	}
}
