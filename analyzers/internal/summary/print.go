package summary

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
)

// String writes a summary as clauses, for tests and for debugging. $0 is the first
// parameter or the receiver, new1 an object that the function makes, got1 one that a port gives it, and ? an unknown one:
//
//	returns 0: new0; new0: transaction from $1, owed; begin $1
func (f *Func) String() string {
	var clauses []string
	for i, nodes := range f.Results {
		if len(nodes) > 0 {
			clauses = append(clauses, fmt.Sprintf("returns %d: %s", i, f.names(nodes)))
		}
	}
	for i, node := range f.Nodes {
		if parts := f.describe(node); len(parts) > 0 {
			clauses = append(clauses, f.name(i)+": "+strings.Join(parts, ", "))
		}
	}
	clauses = append(clauses, f.effects(f.Effects)...)
	for _, t := range f.Transitions {
		for _, o := range t.Outcomes {
			clauses = append(clauses, fmt.Sprintf("%s is %s%s%s", f.name(t.Node), o.State, conditions(" if ", "$", o.Given), conditions(" with ", "result ", o.Then)))
		}
	}
	if f.Halts {
		clauses = append(clauses, "halts")
	}
	return cmp.Or(strings.Join(clauses, "; "), "does nothing")
}

func (f *Func) name(i int) string {
	switch node := f.Nodes[i]; {
	case node.Parent != 0:
		return f.name(node.Parent-1) + "." + node.Step
	case node.Origin == heap.Parameter:
		return fmt.Sprint("$", node.Param)
	case node.Origin == heap.Global:
		return path.Base(node.Step)
	case node.Origin == heap.Opaque && node.Open:
		return fmt.Sprint("got", i)
	case node.Origin == heap.Opaque:
		return "?"
	}
	return fmt.Sprint("new", i)
}

func (f *Func) names(nodes []int) string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = f.name(node)
	}
	return strings.Join(names, "|")
}

func (f *Func) describe(node Node) (parts []string) {
	if o := node.Obligation; o != nil {
		parts = append(parts, strings.TrimSuffix(node.Kind.String()+" from "+f.names(node.From), " from "))
		for _, flag := range []struct {
			set  bool
			name string
		}{{o.Owed, "owed"}, {o.Pinged, "pinged"}, {o.Closed, "closed"}} {
			if flag.set {
				parts = append(parts, flag.name)
			}
		}
	}
	if len(node.Holds) > 0 {
		parts = append(parts, "holds "+f.names(node.Holds))
	}
	for _, name := range node.Types {
		parts = append(parts, "is a "+path.Base(name))
	}
	if len(node.Fills) > 0 {
		parts = append(parts, "fills "+f.names(node.Fills))
	} else if node.IsFunc {
		parts = append(parts, "func {"+strings.Join(f.effects(node.Effects), "; ")+"}")
	}
	return parts
}

func (f *Func) effects(effects []Effect) (clauses []string) {
	for _, e := range effects {
		clause := e.Verb.String()
		if e.Verb == model.Invoke || e.Verb == model.Use && e.Name != "" {
			clause += " " + e.Name + " on"
		}
		notes := slices.Concat(
			list.Members(e.Schedule, "in a callback", "in a goroutine", "deferred", "in a handler", "in a stop hook", "in a signal hook", "in a list", "in a loop", "in a transaction", "in parallel"),
			list.Members(e.Guards, "locked", "once", "on failure", "unless nil", "unless in a transaction"),
			list.Members(1<<e.SQL.Access>>1, "may write", "writes"),
			list.Members(1<<e.Error>>1, "error returned", "error stored", "error logged", "error swallowed", "error dropped"))
		clause = strings.TrimSpace(clause + " " + f.names(e.On))
		if args := slices.Concat(e.Args...); len(args) > 0 {
			clause += " with " + strings.ReplaceAll(f.names(args), "|", ", ")
		}
		for _, result := range e.Results {
			if result > 0 {
				clause += " giving " + f.name(result-1)
			}
		}
		if e.Held > 0 {
			notes = append(notes, "holding "+f.name(e.Held-1))
		}
		if len(notes) > 0 {
			clause += " (" + strings.Join(notes, ", ") + ")"
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

func (s State) String() string {
	return cmp.Or(strings.Join(list.Members(s, "obtained", "ended", "committed", "rolled back", "by defer", "presumably", "escaped", "lent",
		"flagged", "advanced", "drained", "checked", "written", "perhaps written", "registered"), ", "), "untouched")
}

func conditions(lead, subject string, all []Condition) string {
	var parts []string
	for _, c := range all {
		part := fmt.Sprint(subject, c.Index, [...]string{paths.Zero: " zero", paths.NonZero: " set"}[c.Truth])
		if c.Target {
			part = "*" + part
		}
		parts = append(parts, part)
	}
	return strings.TrimSuffix(lead+strings.Join(parts, " and "), lead)
}
