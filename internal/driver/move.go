package driver

// No key of a package holds the path of its checkout, so a cache serves every copy of the code.
// An entry says where it was made, and its places are moved when it is read elsewhere.

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
)

// moveTo reports false for a record that cannot be moved, as it has paths in the text of its errors.
func (rec *record) moveTo(to project.Checkout) bool {
	if from := rec.Checkout; from != to {
		if rec.Diagnosis.Cause != nil || len(rec.Diagnosis.IllTyped) > 0 {
			return false
		}
		if rec.Checkout = to; rec.Survey != nil {
			rec.Survey.Move(from, to)
		}
	}
	return true
}

// moveTo reports false for a verdict whose words may name the checkout.
func (v *verdict) moveTo(to project.Checkout) bool {
	from := v.Checkout
	if from == to {
		return true
	}
	namesIt := func(message string) bool {
		return strings.Contains(filepath.ToSlash(message), filepath.Base(string(from))+"/")
	}
	if len(v.Failures) > 0 || slices.ContainsFunc(v.Findings, func(f finding.Finding) bool {
		return namesIt(f.Message) || slices.ContainsFunc(f.Steps, func(step finding.Step) bool { return namesIt(step.Message) })
	}) {
		return false
	}
	move := func(span *finding.Span) { span.File = from.Move(span.File, to) }
	for i := range v.Findings {
		f := &v.Findings[i]
		if move(&f.Span); f.Escape != nil {
			move(f.Escape)
		}
		for j := range f.Steps {
			move(&f.Steps[j].Span)
		}
	}
	for i := range v.Resources {
		if move(&v.Resources[i].Span); v.Resources[i].Lost != nil {
			move(&v.Resources[i].Lost.Span)
		}
	}
	for i := range v.Questions {
		v.Questions[i].Move(from, to)
	}
	v.Checkout, v.Reliance = to, nil // its selections name the old files
	return true
}
