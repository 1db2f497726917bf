package route

import (
	"go/token"

	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Hop is a call on a route, found in the user's code.
type Hop struct {
	moduleview.Call
	Pos     token.Pos
	Assumed bool // it is in an implementation of the interface that the hop before calls
}

func (h Hop) String() string {
	if h.Assumed {
		return h.Caller + ", the assumed implementation, calls " + h.Callee
	}
	return h.Caller + " calls " + h.Callee
}

// Hops finds the calls of a route that goes on from another call. It asks the view, so it is for findings alone.
func (r *Recorder) Hops(fset *token.FileSet, view *moduleview.View, previous moduleview.Call, way Route) (hops []Hop) {
	for id := range way.Calls() {
		hop := Hop{Assumed: previous.Dynamic}
		if r != nil && r.calls[id] != nil {
			hop.Call, hop.Pos = Describe(r.calls[id]), posOf(r.calls[id])
		} else {
			hop.Call = view.Call(id)
			hop.Pos = FarPos(fset, hop.At)
		}
		if hop.Pos.IsValid() {
			hops, previous = append(hops, hop), hop.Call
		}
	}
	return hops
}

// FarPos gives a position to a place in a file that the host has not parsed. The lines before it are taken to be empty.
func FarPos(fset *token.FileSet, at token.Position) token.Pos {
	if !at.IsValid() {
		return token.NoPos
	}
	starts := make([]int, at.Line)
	for i := range starts {
		starts[i] = i
	}
	file := fset.AddFile(at.Filename, -1, at.Line+at.Column)
	file.SetLines(starts)
	return file.LineStart(at.Line) + token.Pos(at.Column-1)
}
