// Package queryargs reports SQL whose markers do not match the arguments that it is given.
package queryargs

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/nearest"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

//go:embed page.md
var page string

// Rule is the queryargs rule.
var Rule = rule.Define(rule.Rule{
	Name:     "queryargs",
	Group:    rule.Bug,
	Page:     page,
	Requires: append([]*analysis.Analyzer{bodies.Analyzer}, queries.Requires...),
	Check:    check,
})

func check(pass *rule.Pass) {
	checkDriverNames(pass)
	queries.Report(pass, func(q *queries.Query) []rule.Finding {
		if fault := faultOf(q); fault != "" {
			return []rule.Finding{q.AtCall(pass, fault)}
		}
		return nil
	})
}

// faultOf returns one that every form of a query has, or "".
func faultOf(q *queries.Query) (fault string) {
	values, _ := q.Values()
	switch {
	case q.Text.LeavesQuestionMarks() && !q.ProgramHas(model.ChangesSquirrel):
		return "squirrel marks the arguments with ?, which PostgreSQL does not accept; add PlaceholderFormat(squirrel.Dollar)"
	case len(values) == 1 && values[0].Unspread && !slices.ContainsFunc(q.Forms, takesArray):
		return "the list of arguments is passed as one argument, so the statement fails; write ... after it"
	}
	for _, form := range slices.Backward(q.Forms) {
		if fault = faultOfForm(q, form); fault == "" {
			break
		}
	}
	return fault
}

// takesArray reports whether a statement has one parameter, which may be a list.
func takesArray(form *queries.Form) bool { return highest(form.Markers) == 1 }

func highest(markers []sqltext.Marker) (n int) {
	for _, m := range markers {
		n = max(n, m.Number)
	}
	return n
}

func faultOfForm(q *queries.Query, form *queries.Form) string {
	const questionMarks = "the SQL marks its arguments with ?, which PostgreSQL does not accept; write $1, $2 and so on"
	hasQuestionMarks := slices.ContainsFunc(form.Markers, sqltext.Marker.IsQuestionMark)
	switch {
	case !form.IsSQL || sqltext.DefinesParams(form.Text) || q.Text.Has(isRebound):
		return ""
	case q.Args == nil && q.Version == model.Std && hasQuestionMarks:
		return questionMarks + ", or use Rebind"
	case q.Args == nil:
		return ""
	case q.Text.Is(symbolic.Named):
		if names := q.Names(); names != nil {
			return missingName(form.Markers, names, ":", "the statement fails")
		}
		return ""
	}
	if i := slices.IndexFunc(q.Args.Items, func(arg symbolic.Value) bool { return arg.Named != nil }); i >= 0 {
		if q.IsThrough(model.PqDriver) {
			return "lib/pq does not take pgx's NamedArgs, so the statement fails; write $1, $2 and so on"
		}
		return faultOfNamed(form.Markers, q.Args.Items[i].Named, form.IsOpen())
	}
	values, known := q.Values()
	given, takes := len(values), highest(form.Markers)
	switch {
	case !known || form.Numbered:
	case given > 0 && hasQuestionMarks:
		return questionMarks
	case form.IsOpen() && takes <= given && (given == 0 || sqltext.TakesParams(form.Text) || q.GoesAsText()):
	case takes != given:
		return fmt.Sprintf("the SQL takes %s but is given %d, so the statement fails", arguments(takes), given) + hint(values)
	default:
		return cmp.Or(gap(form.Markers, takes), unconvertible(q, values))
	}
	return ""
}

// unconvertible finds an argument that lib/pq leaves to database/sql, which refuses it.
func unconvertible(q *queries.Query, values []symbolic.Value) string {
	for i, value := range values {
		switch {
		case value.Shape == 0 || !q.IsThrough(model.PqDriver):
		case value.Shape == model.ObjectShape:
			return fmt.Sprintf("lib/pq cannot send the struct or map for $%d, so the statement fails; encode it, or give its type a Value method", i+1)
		case q.ProgramHas(model.HasOldPq):
			return fmt.Sprintf("lib/pq before 1.11 cannot send the slice for $%d, so the statement fails; wrap it in pq.Array", i+1)
		}
	}
	return ""
}

func isRebound(part *symbolic.Part) bool { return part.Kind == symbolic.Rebound }

func arguments(n int) string {
	if n == 0 {
		return "no arguments"
	}
	return english.Count(n, "argument")
}

func hint(values []symbolic.Value) string {
	if len(values) == 1 && values[0].Type.Class == symbolic.Slice {
		return "; write ... after the slice"
	}
	return ""
}

func gap(markers []sqltext.Marker, highest int) string {
	used := map[int]bool{}
	for _, m := range markers {
		used[m.Number] = true
	}
	for n := 1; n < highest; n++ {
		if !used[n] {
			return fmt.Sprintf("the SQL has $%d but no $%d, so the statement fails; number the parameters without a gap", highest, n)
		}
	}
	return ""
}

// faultOfNamed allows for a $n that repeats an @name: the driver numbers those in turn.
func faultOfNamed(markers []sqltext.Marker, args *symbolic.NamedArgs, isOpen bool) string {
	if n := highest(markers); n > len(namesOf(markers)) && !isOpen {
		return fmt.Sprintf("the SQL has $%d, which NamedArgs does not supply, so the statement fails; write an @name", n)
	}
	if args.Strict {
		return missingName(markers, args, "@", "the statement fails")
	}
	return missingName(markers, args, "@", "pgx sends NULL for it")
}

func namesOf(markers []sqltext.Marker) (names []string) {
	for _, m := range markers {
		if m.Name != "" && !slices.Contains(names, m.Name) {
			names = append(names, m.Name)
		}
	}
	return names
}

func missingName(markers []sqltext.Marker, args *symbolic.NamedArgs, sign, harm string) string {
	names := namesOf(markers)
	for _, name := range names {
		if args.Complete && !slices.Contains(args.Keys, name) && !syntax.IsHole(name) {
			message := fmt.Sprintf("the arguments have no %q for %s%s, so %s", name, sign, name, harm)
			if near := nearest.Word(name, slices.DeleteFunc(slices.Clone(args.Keys), func(key string) bool { return slices.Contains(names, key) })); near != "" {
				message += fmt.Sprintf("; is %q meant for it?", near)
			}
			return message
		}
	}
	return ""
}
