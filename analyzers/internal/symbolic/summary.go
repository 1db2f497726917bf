package symbolic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// A Summary is what a caller must know of a function, or a reader of a variable.
type Summary struct {
	Result  Value        // its first
	Sends   []*Statement // those that a caller completes
	Readers []*Reader    // likewise
}

// A Value is an argument, a destination or a result. Only the fields that fit its type are set.
type Value struct {
	Param   int    // that it is, if its type says too little
	Name    string // of the variable or the field that it is, or that it points to
	Type    Type
	Text    Text
	List    *List
	Readers []*Reader // of a func: what it does with the rows that it is given

	Option   model.Option
	Shape    model.Shape
	Anything bool // it is an interface, and so may be an option
	Unspread bool // it is a whole list of arguments
	Named    *NamedArgs
}

// NamedArgs is a map of arguments by name.
type NamedArgs struct {
	Keys     []string
	Complete bool // it has no others
	Strict   bool
}

// A List is the values of a slice. A nil one is not known.
type List struct {
	Items []Value
	Rest  int // the parameter that it is; it then has no items
}

// A Statement is SQL that is sent.
type Statement struct {
	Route    route.Route // from the call that has this text to the driver
	Version  model.Version
	Text     Text
	Args     *List
	Options  model.Option // that the driver takes before the arguments
	Readers  []*Reader
	Returned bool // its function returns its rows first

	// Port is set if it is not yet known to be one: the call goes to a method of the values in a holder.
	Port *Port
	// Via is the port that looks like database/sql's own method, if it is sent through one. Its Args are blank.
	Via *Port

	inner *Statement
}

// A Port is a call through one of the module's interfaces.
type Port struct {
	Holder moduleview.Holder
	Method string
	Args   []Value
}

// A Reader is one way in which rows are read: into Dests, into one value by a Mapping, or by a func.
type Reader struct {
	Route   route.Route
	Version model.Version // 0 if it only has the shape of Scan
	Rows    int           // the parameter that they are, if they are one

	Dests   *List
	Mapping model.Mapping
	Into    Value // its address
	Func    int   // the parameter that is given the rows
}

// Inner returns the callee's statement that this one completes, or nil.
func (s *Statement) Inner() *Statement { return s.inner }

// Completes sets what [Statement.Inner] returns, for a statement that is still being made.
func (s *Statement) Completes(inner *Statement) { s.inner = inner }

// IsWrapper reports whether a statement's text is its caller's, though it may be added to.
func (s *Statement) IsWrapper() bool {
	i := slices.IndexFunc(s.Text, IsParameter)
	return i >= 0 && (s.Args != nil && s.Args.Rest != 0 && !isStatement(s.Text[:i]) || s.Text[:i].isBlank()) ||
		len(s.Text) == 1 && len(s.Text[0].Options) > 0 && s.Text[0].Kind != Choice && slices.ContainsFunc(s.Text[0].Options[0], IsParameter)
}

func (t Text) isBlank() bool {
	text, known := t.Value()
	return known && strings.TrimSpace(text) == ""
}

// isStatement reports whether a text starts as one, and not with a comment that a wrapper adds.
func isStatement(start Text) bool { return sqltext.Command(start.String()) != "" }

// IsParameter reports whether a part is text that a caller gives.
func IsParameter(part *Part) bool { return part.Kind == Parameter }

// IsOpen reports whether a caller has something to add to the statement.
func (s *Statement) IsOpen() bool {
	return s.Returned || s.Text.Has(IsParameter) || s.Args.isOpen() || slices.ContainsFunc(s.Readers, (*Reader).IsOpen) ||
		s.Port != nil && slices.ContainsFunc(s.Port.Args, Value.isOpen)
}

// IsOpen reports whether a caller has something to add to the destinations.
func (r *Reader) IsOpen() bool { return r.Func != 0 || r.Dests.isOpen() || r.Into.isOpen() }

func (l *List) isOpen() bool {
	return l != nil && (l.Rest != 0 || slices.ContainsFunc(l.Items, Value.isOpen))
}

func (v Value) isOpen() bool {
	return v.Param != 0 || v.Type.dependsOnParam() || v.Text.Has(IsParameter) || v.List.isOpen() || slices.ContainsFunc(v.Readers, (*Reader).IsOpen)
}

// AFact marks it as one.
func (*Summary) AFact() {}

func (s *Summary) String() string {
	var parts []string
	if s.Result.Text != nil || s.Result.List != nil {
		parts = append(parts, "returns "+s.Result.String())
	}
	for _, statement := range s.Sends {
		parts = append(parts, statement.String())
	}
	for _, reader := range s.Readers {
		parts = append(parts, fmt.Sprintf("reads %s %s", param(reader.Rows), reader))
	}
	return strings.Join(parts, "; ")
}

func (s *Statement) String() string {
	text := fmt.Sprintf("v%d sends %s with %s", s.Version, s.Text, s.Args)
	if s.Port != nil {
		text = fmt.Sprintf("port %s%s", s.Port.Method, &List{Items: s.Port.Args})
	}
	for _, reader := range s.Readers {
		text += ", read " + reader.String()
	}
	if s.Returned {
		text += ", returned"
	}
	return text
}

func (r *Reader) String() string {
	switch {
	case r.Func != 0:
		return "by " + param(r.Func)
	case r.Mapping != model.InTurn:
		return "into " + r.Into.String()
	}
	return "into " + r.Dests.String()
}

func (l *List) String() string {
	switch {
	case l == nil:
		return "?"
	case l.Rest != 0:
		return param(l.Rest) + "..."
	}
	return fmt.Sprint(l.Items)
}

func (v Value) String() string {
	switch {
	case v.Text != nil:
		return v.Text.String()
	case v.List != nil:
		return v.List.String()
	case v.Param != 0:
		return param(v.Param)
	}
	return cmp.Or(v.Name, v.Type.Name, "?")
}

func param(n int) string {
	if n == 0 {
		return "?"
	}
	return fmt.Sprint("$", n-1)
}
