package statements

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// summaryOfExchange returns that of a library's function with so many arguments.
func summaryOfExchange(e model.Exchange, version model.Version, arguments int) (summary symbolic.Summary) {
	number := func(at model.Arg) int {
		if at == model.Last {
			return arguments
		}
		return int(at)
	}
	reader := &symbolic.Reader{Version: version, Rows: number(e.Rows), Mapping: e.Mapping, Into: symbolic.Value{Param: number(e.Into)}, Func: number(e.Reader)}
	switch {
	case e.Dests != 0:
		reader.Dests = &symbolic.List{Rest: number(e.Dests)}
	case e.Mapping != model.InTurn && e.Into == 0:
		reader.Into.Type = symbolic.Type{Class: symbolic.Pointer, Elem: &symbolic.Type{Param: 1}}
	}
	if e.Dests != 0 || e.Mapping != model.InTurn || e.Reader != 0 {
		summary.Readers = []*symbolic.Reader{reader}
	}
	if e.SQL == 0 && e.Table == 0 {
		return summary
	}
	text := func(at model.Arg) symbolic.Text { return symbolic.Text{{Kind: symbolic.Parameter, Param: number(at)}} }
	statement := &symbolic.Statement{Version: version, Text: text(e.SQL), Options: e.Options, Returned: e.Returns, Readers: summary.Readers}
	if e.Args != 0 {
		statement.Args = &symbolic.List{Rest: number(e.Args)}
	}
	if e.Named != 0 {
		statement.Text = symbolic.Wrap(symbolic.Named, statement.Text)
		statement.Args = &symbolic.List{Items: []symbolic.Value{{Param: number(e.Named)}}}
	}
	if e.Table != 0 {
		statement.Text = symbolic.Wrap(symbolic.Copied, text(e.Table), text(e.Columns))
	}
	return symbolic.Summary{Sends: []*symbolic.Statement{statement}}
}

// portStatement stands for whatever a method behind a port does with its arguments.
func portStatement(holder moduleview.Holder, method string, arguments int) *symbolic.Statement {
	port := &symbolic.Port{Holder: holder, Method: method, Args: make([]symbolic.Value, arguments)}
	for i := range port.Args[1:] {
		port.Args[i+1].Param = i + 2
	}
	return &symbolic.Statement{Port: port, Returned: true}
}
