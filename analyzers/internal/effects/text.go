package effects

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// setText gives a statement its text or the builder of that, which may be nil, and reads what is known of it.
func (e *Effect) setText(text ssa.Value) {
	if e.Text = text; text == nil {
		return
	}
	e.SQL.Access = accessOf(text)
	if sql, constant := ssautil.String(text); constant {
		e.Text = nil
		e.SQL.Session, e.SQL.Subject = sqltext.Session(sql)
	} else if built := builderOf(origin.Sole(text)); built != nil {
		e.Text = built // a caller may know which builder it is
	} else {
		e.SQL.Session, e.SQL.Subject = sessionOfBuilt(text)
	}
}

// accessOf returns what a statement does to the data, if all the ways in which it may start agree.
func accessOf(sql ssa.Value) summary.Access {
	reads, writes := false, false
	for text, leads := range origin.Texts(sql) {
		switch outline := outlineOf(text); {
		case !leads:
		case sqltext.Writes(outline):
			writes = true
		case sqltext.OnlyReads(outline):
			reads = true
		default:
			return summary.MayWrite
		}
	}
	switch {
	case reads == writes:
		return summary.MayWrite
	case writes:
		return summary.Writes
	}
	return summary.Reads
}

// outlineOf writes a name for each hole, after its command if a builder fills it.
func outlineOf(text origin.Text) string {
	var outline strings.Builder
	for _, part := range text {
		outline.WriteString(part.Constant)
		if part.Hole == nil {
			continue
		}
		filler := part.Hole
		if built := builderOf(filler); built != nil {
			filler = built
		}
		if command := model.CommandOf(ssautil.Unwrap(filler).Type()); command != "" {
			outline.WriteString(command + " ")
		}
		outline.WriteString("x")
	}
	return outline.String()
}

// builderOf returns the builder that a text is rendered from, or nil.
func builderOf(text ssa.Value) ssa.Value {
	if call, index := ssautil.Producer(text); call != nil && index == 0 && model.Renders(ssautil.Callee(call)) && len(ssautil.Args(call)) > 0 {
		return ssautil.Args(call)[0]
	}
	return nil
}

// preparedText returns that of a statement which its own function has prepared, or nil.
func preparedText(statement ssa.Value) ssa.Value {
	if call, _ := origin.Preparation(statement); call != nil {
		return model.Pick(ssautil.Args(call), model.Last)
	}
	return nil
}
