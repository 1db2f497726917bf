package symbolic

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/route"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Call lays a callee's summary over its caller.
type Call struct {
	Route route.Route
	// Outer is how many parameters belong to the functions around a literal. Those stay as they are.
	Outer   int
	Arg     func(index int) Value // a receiver is at 0
	TypeArg func(index int) Type  // may be nil
}

func (c Call) arg(param int) Value {
	if param <= c.Outer {
		return Value{Param: param, List: &List{Rest: param}}
	}
	return c.Arg(param - c.Outer - 1)
}

// Text returns a callee's result as its caller has it.
func (c Call) Text(t Text) Text { return c.text(t, false, false) }

// text leaves a hole for an argument that may be kept from getting there, unless the text starts with it:
//
//	if order != "" { query += " ORDER BY " + order }
func (c Call) text(t Text, inBranch, settles bool) (text Text) {
	for i, part := range t {
		switch {
		case part.Kind == Parameter && part.Param > c.Outer:
			given := c.arg(part.Param).Text
			if given == nil || inBranch || part.Guarded && i > 0 {
				given = Text{{Kind: Hole, From: placesOf(given, part)}}
			}
			if settles && !given.Has(func(p *Part) bool { return p.Kind == Constant }) { // or else the caller builds SQL too
				given = given.settled()
			}
			text = append(text, given...)
		case part.Kind == Hole && settles:
			text = append(text, Text{part}.settled()...)
		default:
			inside := part.withOptions(func(option Text) Text {
				return c.text(option, inBranch || part.Kind == Choice || part.Kind == Repeat, settles)
			})
			if inside != part {
				inside.Free = false
			}
			text = append(text, inside)
		}
	}
	if text.IsTooLarge() {
		return Text{{Kind: Hole, Settled: true}}
	}
	return text
}

// placesOf returns where the holes of an argument come from; or else the parameter's own places, if that is none.
func placesOf(given Text, param *Part) []moduleview.TextPlace {
	if given == nil {
		return param.From
	}
	places := []moduleview.TextPlace{moduleview.ConstantText}
	for part := range given.All() {
		places = append(places, part.From...)
	}
	return places
}

func (t Text) settled() Text {
	return t.mapped(func(part *Part) (Text, bool) {
		settled := *part
		settled.Settled = true
		return Text{&settled}, part.Kind == Hole || part.Kind == Parameter
	})
}

// Statement returns a callee's as its caller has it. It is not yet known whether that returns its rows.
func (c Call) Statement(inner *Statement) *Statement {
	s := &Statement{
		Route: c.Route + inner.Route, Version: inner.Version, Options: inner.Options, Returned: inner.Returned, Via: inner.Via,
		Text: c.text(inner.Text, false, !inner.IsWrapper()), Args: c.list(inner.Args), Readers: c.Readers(inner.Readers), inner: inner,
	}
	if inner.Port != nil {
		s.Port = &Port{inner.Port.Holder, inner.Port.Method, c.values(inner.Port.Args)}
	}
	return s
}

// Readers returns a callee's as its caller has them. Their Rows are still the callee's.
func (c Call) Readers(inner []*Reader) (readers []*Reader) {
	for _, r := range inner {
		if r.Func == 0 || r.Func <= c.Outer {
			readers = append(readers, &Reader{c.Route + r.Route, r.Version, r.Rows, c.list(r.Dests), r.Mapping, c.Value(r.Into), r.Func})
			continue
		}
		given := c.arg(r.Func)
		if given.Param != 0 {
			readers = append(readers, &Reader{Route: c.Route + r.Route, Rows: r.Rows, Func: given.Param})
		}
		for _, own := range given.Readers {
			read := *own
			read.Route, read.Rows = c.Route+r.Route+own.Route, r.Rows
			readers = append(readers, &read)
		}
	}
	return readers
}

func (c Call) list(inner *List) *List {
	switch {
	case !inner.isOpen():
		return inner
	case inner.Rest != 0:
		return c.arg(inner.Rest).List
	}
	return &List{Items: c.values(inner.Items)}
}

func (c Call) values(inner []Value) []Value {
	values := make([]Value, len(inner))
	for i, v := range inner {
		values[i] = c.Value(v)
	}
	return values
}

// Value returns a callee's as its caller has it.
func (c Call) Value(v Value) Value {
	if v.Param > c.Outer {
		return c.arg(v.Param)
	}
	if c.TypeArg != nil {
		v.Type = v.Type.instance(func(param int) Type { return c.TypeArg(param - 1) })
	}
	v.Text, v.List, v.Readers = c.Text(v.Text), c.list(v.List), Call{Outer: c.Outer, Arg: c.Arg, TypeArg: c.TypeArg}.Readers(v.Readers)
	return v
}
