package fix

import (
	"cmp"
	"slices"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// compatible returns findings whose fixes can be applied together; of two that overlap, the first.
func compatible(findings []finding.Finding) []finding.Finding {
	var chosen []finding.Finding
	taken := map[string][]finding.Edit{} // by file, sorted
	for _, f := range findings {
		edits := taken[f.Span.File]
		if f.Fix == nil || slices.ContainsFunc(f.Fix.Edits, func(e finding.Edit) bool { return collides(edits, e) }) {
			continue
		}
		for _, e := range f.Fix.Edits {
			if i, found := slices.BinarySearchFunc(edits, e, compareEdits); !found {
				edits = slices.Insert(edits, i, e)
			}
		}
		taken[f.Span.File], chosen = edits, append(chosen, f)
	}
	return chosen
}

// collides reports whether e overlaps any of the sorted edits, without being one of them.
func collides(edits []finding.Edit, e finding.Edit) bool {
	i, found := slices.BinarySearchFunc(edits, e, compareEdits)
	return !found && (i > 0 && edits[i-1].End > e.Start || i < len(edits) && e.End > edits[i].Start)
}

func compareEdits(a, b finding.Edit) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End), cmp.Compare(a.Text, b.Text))
}

// apply makes equal edits once, and insertions at one place in the order given.
func apply(content []byte, edits []finding.Edit) []byte {
	slices.SortStableFunc(edits, func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	var edited []byte
	done, end := map[finding.Edit]bool{}, 0
	for _, e := range edits {
		if !done[e] && end <= e.Start {
			edited = append(append(edited, content[end:e.Start]...), e.Text...)
			done[e], end = true, e.End
		}
	}
	return append(edited, content[end:]...)
}
