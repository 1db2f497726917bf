package litpos_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/pgxlint/pgxlint/internal/litpos"
)

func TestOf(t *testing.T) {
	for _, test := range []struct {
		source string
		offset int
		want   string // the source from there on
	}{
		{`"abc"`, 1, `bc"`},
		{`"a\n\x00b"`, 3, `b"`},
		{`"é\u00e9b"`, 4, `b"`},
		{`"abc"`, 9, `"`},
		{"`a\r\nb\r\ncd`", 5, "d`"},
		{"`abc`", 9, "`"},
		{`1234`, 2, `34`},
	} {
		fset := token.NewFileSet()
		expr, err := parser.ParseExprFrom(fset, "", test.source, 0)
		if err != nil {
			t.Fatal(err)
		}
		at := fset.Position(litpos.Of(fset, expr.(*ast.BasicLit), test.offset))
		if got := test.source[at.Offset:]; got != test.want {
			t.Errorf("byte %d of %s is at %q, want %q", test.offset, test.source, got, test.want)
		}
	}
}
