// Package finding holds what a run produces, in a form that outlives the parsed files.
package finding

// A Finding is one mistake in the user's code.
type Finding struct {
	Rule    string
	Message string
	Span    Span
	Steps   []Step // that lead to it; the last may be the Escape
	Escape  *Span  // where a leaked value gets away
	Fix     *Fix
}

// A Step is a place on the way to a mistake, in any file.
type Step struct {
	Span    Span
	Message string
}

// A Resource is one that the code obtains, for the count of those that are followed to their end.
type Resource struct {
	Kind string
	Span Span
	Lost *Step // where it goes out of sight, and how
}

// A Span is a range of one file as it lies on disk; //line directives do not move it.
type Span struct {
	File       string // absolute
	Start, End Position
}

// A Position is a place in a file. Line and Column count from 1, Column and Offset in bytes.
type Position struct{ Line, Column, Offset int }

// A Fix is a set of edits to the finding's file that belong together.
type Fix struct {
	Message string
	Edits   []Edit
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}
