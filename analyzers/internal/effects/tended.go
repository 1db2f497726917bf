package effects

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// Tended returns all that may be done to a resource on any path, here or where it came from, but for
// this function's own reading of rows. It serves where paths lose track, as they do in a collection.
func (b *Body) Tended(r *Resource) summary.State {
	if !r.Kind.Has(model.Cursor) && !r.Several {
		return summary.Escaped // to assume the worst of the rest saves a search for each
	}
	tended, holders := r.Tended, r.Place.Holders()
	for p := range holders {
		if p.Origin() != heap.Local {
			tended |= summary.Escaped
		}
	}
	for e := range b.AllEffects {
		reads := (e.Verb == model.Next || e.Verb == model.Scan) && r.Kind.Has(model.Cursor) && !e.Runs(summary.Elsewhere)
		if !reads && (e.On.Has(r.Place) || e.Verb.HandsOver() && e.On.Within(holders)) {
			tended |= summary.After(e.Verb)
		}
	}
	return tended
}
