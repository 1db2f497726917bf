package secrets

import (
	"go/ast"
	"sort"
	"strings"

	"github.com/pgxlint/pgxlint/internal/dsn"
	"github.com/pgxlint/pgxlint/internal/litpos"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// A template is a text with the pieces that it is made of.
type template struct {
	text    string
	pieces  []piece
	ends    []int  // of the pieces, in text
	sources []node // of the pieces, on demand
}

// read records what the pieces of a text are: by its looks alone, and for each role that n, which holds it, may have.
func (t *tracer) read(n node, pieces []piece) node {
	whole := &template{pieces: pieces, ends: make([]int, len(pieces)), sources: make([]node, len(pieces))}
	var text strings.Builder
	for i, p := range pieces {
		text.WriteString(p.text)
		whole.ends[i] = text.Len()
	}
	whole.text = text.String()

	t.readAs(goal{root, password}, whole, "", "")
	t.readSQL(whole)
	if n == none {
		return none
	}
	scheme := "://"
	if before, _, ok := strings.Cut(whole.text, scheme); ok && !strings.Contains(strings.TrimPrefix(before, "jdbc:"), ":") {
		scheme = ""
	}
	t.readAs(goal{n, connString}, whole, scheme, "")
	if user, rest, ok := strings.Cut(whole.text, ":"); ok && !strings.ContainsAny(user, " \n") && !strings.HasPrefix(rest, " ") { // or else it is prose
		t.readAs(goal{n, userinfo}, whole, scheme, "@")
	}
	for i, p := range pieces {
		switch {
		case p.unplaced:
			t.link(n, t.source(whole, i), pass(password, password)|pass(userinfo, password)|pass(connString, password))
		case !p.inPlace && strings.Contains(whole.text, ":"): // the colon has settled what it is in a userinfo
			t.link(n, t.source(whole, i), verbatim&^pass(userinfo, userinfo))
		case !p.inPlace:
			t.link(n, t.source(whole, i), verbatim)
		case strings.Trim(p.text, `'"`) != "": // more than quoting
			t.markPiece(goal{n, password}, p)
			if !strings.ContainsAny(p.text, " \n/") {
				t.link(n, setting(p.text), pass(lookupKey, password))
			}
		}
	}
	return n
}

// readAs finds the passwords that a text has if the goal is reached, which implies what is before and after it.
func (t *tracer) readAs(when goal, whole *template, before, after string) {
	if !strings.ContainsAny(whole.text, ":@='"+dsn.Hole) && after == "" {
		return
	}
	text, certain := before+whole.text+after, when.node != root
	for _, r := range dsn.Slots(text, certain) {
		slot := text[r.Start:r.End]
		if name := variableName(slot); name != slot {
			t.link(when.node, setting(name), pass(when.role, password))
		}
		if dsn.IsStandIn(slot) {
			continue
		}
		whole.overlap(r, len(before), func(i int, part piece) {
			if part.inPlace {
				t.markPiece(when, part)
				return
			}
			role := password
			if part.text != whole.pieces[i].text && len(dsn.Passwords(t.likelyText(part.expr), true)) > 0 {
				role = connString // a constant that shows by itself where its password is
			}
			t.link(when.node, t.source(whole, i), pass(when.role, role))
		})
	}
	for _, r := range dsn.Userinfo(text) {
		whole.overlap(r, len(before), func(i int, _ piece) { t.link(when.node, t.source(whole, i), pass(when.role, userinfo)) })
	}
}

// readSQL finds the passwords that a statement gives to roles.
func (t *tracer) readSQL(whole *template) {
	for _, s := range sqltext.Passwords(whole.text) {
		whole.overlap(dsn.Range(s), 0, func(i int, part piece) {
			if !part.inPlace {
				t.link(root, t.source(whole, i), pass(password, password))
			} else if !strings.HasPrefix(part.text, "%") { // a verb
				t.markPiece(goal{root, password}, part)
			}
		})
	}
}

// variableName strips what marks a variable in a template.
func variableName(placeholder string) string { return strings.Trim(placeholder, "${}<>:. ") }

// overlap visits what each piece has of a range, which counts from shift bytes before the text.
func (whole *template) overlap(r dsn.Range, shift int, visit func(i int, part piece)) {
	start, end := r.Start-shift, r.End-shift
	for i := sort.SearchInts(whole.ends, start+1); i < len(whole.pieces); i++ {
		p := whole.pieces[i]
		begin := whole.ends[i] - len(p.text)
		if begin >= end {
			return
		}
		if from, to := max(start-begin, 0), min(end-begin, len(p.text)); from < to {
			visit(i, p.cut(from, to))
		}
	}
}

func (t *tracer) source(whole *template, i int) node {
	if p := whole.pieces[i]; whole.sources[i] == none && !p.inPlace {
		whole.sources[i] = t.value(p.expr)
	}
	return whole.sources[i]
}

func (t *tracer) markPiece(when goal, p piece) {
	lit := p.expr.(*ast.BasicLit)
	t.mark(when.node, when.role, litpos.Of(t.Fset, lit, p.offset), litpos.Of(t.Fset, lit, p.offset+len(p.text)))
}
