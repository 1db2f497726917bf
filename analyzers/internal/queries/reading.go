package queries

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
)

// A Reading is what one reader makes of one row. With neither targets nor a misfit, that is not known.
type Reading struct {
	Targets []Target
	Misfit  string // why the columns do not fit their destinations
}

// A Target is a column with its destination.
type Target struct {
	Column resolve.Column
	Index  int    // of the column
	Name   string // of the variable or the field; may be ""
	Type   symbolic.Type
}

// Label names the column in a message.
func (t Target) Label() string {
	if t.Column.Name == "" || strings.HasPrefix(t.Column.Name, "?") {
		return fmt.Sprint("column ", t.Index+1)
	}
	return fmt.Sprintf("column %q", t.Column.Name)
}

// Destination names the destination and its type.
func (t Target) Destination() string {
	if t.Name == "" {
		return "a value of type " + t.Type.Name
	}
	return t.Name + " (" + t.Type.Name + ")"
}

// Readings returns one for each row that the query may return. It is nil if one of those is not known, or the query fails anyway.
func (q *Query) Readings(reader *symbolic.Reader) []Reading { return q.readings()[reader] }

// withForms returns a query with its forms, whose readings the rules then share.
func withForms(q Query, forms []*Form) *Query {
	q.Forms = forms
	q.readings = sync.OnceValue(func() map[*symbolic.Reader][]Reading {
		byReader := make(map[*symbolic.Reader][]Reading, len(q.Readers))
		for _, reader := range q.Readers {
			byReader[reader] = q.readAll(reader)
		}
		return byReader
	})
	return &q
}

func (q *Query) readAll(reader *symbolic.Reader) (readings []Reading) {
	for _, form := range q.Forms {
		if len(form.Results) == 0 || len(form.Parts) != 1 {
			return nil
		}
		for _, result := range form.Results {
			if result.Open || len(result.Faults) > 0 {
				return nil
			}
			readings = append(readings, q.read(reader, result.Columns))
		}
	}
	return readings
}

func (q *Query) read(reader *symbolic.Reader, columns []resolve.Column) Reading {
	into := pointee(reader.Into.Type)
	if reader.Mapping == model.ScanyAll || reader.Mapping == model.SqlxAll {
		if into.Class != symbolic.Slice {
			return Reading{}
		}
		into = *into.Elem
	}
	switch reader.Mapping {
	case model.InTurn:
		return inTurn(reader.Dests, columns)
	case model.Single:
		return single(into, "", columns)
	case model.ScanyOne, model.ScanyAll, model.SqlxOne, model.SqlxAll:
		if inner := pointee(into); inner.Class == symbolic.Struct {
			into = inner
		}
		switch {
		case into.Class == 0 || into.Class == symbolic.Map || into.Scanner || q.ProgramHas(model.ChangesScany) || q.ProgramHas(model.ChangesSqlx):
			return Reading{}
		case into.Class != symbolic.Struct:
			return single(into, reader.Into.Name, columns)
		}
	default:
	}
	fields, known := flatten(into.Fields, reader.Mapping >= model.ScanyOne)
	switch {
	case !known || into.Class != symbolic.Struct:
		return Reading{}
	case reader.Mapping == model.ByPosition:
		return byPosition(into, fields, columns)
	}
	return byName(into, fields, columns, reader.Mapping)
}

func pointee(t symbolic.Type) symbolic.Type {
	if t.Class == symbolic.Pointer {
		return *t.Elem
	}
	return symbolic.Type{}
}

func returns(columns []resolve.Column) string {
	if len(columns) == 0 {
		return "the statement returns no columns"
	}
	return "the statement returns " + english.Count(len(columns), "column")
}

// inTurn leaves to scandest a destination that is no pointer.
func inTurn(dests *symbolic.List, columns []resolve.Column) (reading Reading) {
	switch {
	case dests == nil || dests.Rest != 0:
	case len(dests.Items) == 1 && (dests.Items[0].Type.Class != symbolic.Pointer || dests.Items[0].Type.Elem.TakesRow || dests.Items[0].Type.Elem.Param != 0):
	case len(dests.Items) != len(columns):
		reading.Misfit = fmt.Sprintf("%s but is scanned into %s", returns(columns), english.Count(len(dests.Items), "destination"))
	default:
		for i, dest := range dests.Items {
			reading.Targets = append(reading.Targets, Target{columns[i], i, dest.Name, pointee(dest.Type)})
		}
	}
	return reading
}

func single(into symbolic.Type, name string, columns []resolve.Column) Reading {
	switch {
	case into.Class == 0 || into.TakesRow || pointee(into).TakesRow:
		return Reading{}
	case len(columns) != 1:
		return Reading{Misfit: fmt.Sprintf("%s but is scanned into one %s", returns(columns), into.Name)}
	}
	return Reading{Targets: []Target{{columns[0], 0, name, into}}}
}

// flatten returns the fields that columns go to, and whether they are all known. scany also looks behind an embedded pointer and an empty tag.
func flatten(fields []symbolic.Field, isScany bool) (flat []symbolic.Field, known bool) {
	for _, field := range fields {
		t := field.Type
		if isScany && t.Class == symbolic.Pointer {
			t = *t.Elem
		}
		switch opens := field.Embedded || isScany && field.Tagged && field.Column == ""; {
		case opens && t.Class == symbolic.Struct:
			inner, known := flatten(t.Fields, isScany)
			if flat = append(flat, inner...); !known {
				return nil, false
			}
		case opens:
			return nil, false
		default:
			flat = append(flat, field)
		}
	}
	return flat, true
}

func byPosition(into symbolic.Type, fields []symbolic.Field, columns []resolve.Column) (reading Reading) {
	if len(fields) != len(columns) {
		return Reading{Misfit: fmt.Sprintf("%s but %s has %s to fill", returns(columns), into.Name, english.Count(len(fields), "field"))}
	}
	for i, field := range fields {
		reading.Targets = append(reading.Targets, Target{columns[i], i, field.Name, field.Type})
	}
	return reading
}

// byName matches as the most lenient release does.
func byName(into symbolic.Type, fields []symbolic.Field, columns []resolve.Column, mapping model.Mapping) (reading Reading) {
	if slices.ContainsFunc(columns, func(c resolve.Column) bool { return c.Name == "" || strings.Contains(c.Name, ".") }) {
		return Reading{}
	}
	filled := make([]bool, len(fields))
	for i, column := range columns {
		matches := func(field symbolic.Field) bool {
			if mapping >= model.SqlxOne && !field.Tagged {
				return strings.EqualFold(field.Name, column.Name)
			}
			return field.Tagged && strings.EqualFold(field.Column, column.Name) || !field.Tagged && Fold(field.Name) == Fold(column.Name)
		}
		first, target := slices.IndexFunc(fields, matches), Target{Column: column, Index: i}
		switch {
		case first < 0:
			return Reading{Misfit: fmt.Sprintf("%s has no field for %s", into.Name, target.Label())}
		case mapping < model.SqlxOne && slices.ContainsFunc(columns[:i], func(c resolve.Column) bool { return c.Name == column.Name }):
			return Reading{Misfit: fmt.Sprintf("the statement returns %s twice, and %s is filled by name", target.Label(), into.Name)}
		}
		for j := range fields {
			filled[j] = filled[j] || matches(fields[j])
		}
		if !slices.ContainsFunc(fields[first+1:], matches) {
			target.Name, target.Type = fields[first].Name, fields[first].Type
			reading.Targets = append(reading.Targets, target)
		}
	}
	if i := slices.Index(filled, false); i >= 0 && mapping == model.ByName {
		return Reading{Misfit: fmt.Sprintf("the statement returns no column %q for field %s of %s", cmp.Or(fields[i].Column, fields[i].Name), fields[i].Name, into.Name)}
	}
	return reading
}

// Names returns those that sqlx finds in the argument of a named query, or nil if they are not known.
func (q *Query) Names() *symbolic.NamedArgs {
	arg := model.Pick(q.Args.Items, model.First)
	t := arg.Type
	for t.Class == symbolic.Pointer || t.Class == symbolic.Slice {
		t = *t.Elem
	}
	fields, known := flatten(t.Fields, true)
	if t.Class != symbolic.Struct || !known || q.ProgramHas(model.ChangesSqlx) {
		return arg.Named
	}
	names := &symbolic.NamedArgs{Complete: true}
	for _, field := range fields {
		names.Keys = append(names.Keys, cmp.Or(field.Column, strings.ToLower(field.Name)))
	}
	return names
}

// Fold makes a column's name and a Go name comparable.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
