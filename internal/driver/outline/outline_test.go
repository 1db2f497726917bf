package outline

import (
	"bytes"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/gcexportdata"
)

// awkward holds what could mislead a scanner that does not parse, or a pruner that does not resolve.
const awkward = `package p

import (
	"io"
	. "math"
	renamed "sort"
	"strings"
	_ "unicode"
	"unsafe"
)

const (
	first = iota /* { */
	Second
	Quote, Brace, Raw = "\"{\\", '}', ` + "`}\\`" + `
	Half = 1 / 2. /* a line
	ends here */ Tick = '\''
	Size = unsafe.Sizeof(table) + uintptr(len([...]int{1, 2})) + MaxInt8
)

var table = [...]struct{ a, b int }{{1, 2}, 7: {}}
var Spaced = [ ... ]func(){nil,
func() { println("}") },
}
var Made = build(func() int { return '{' /* } */ }) // }
var Typed io.Reader = strings.NewReader("")
var Literal, other = map[string]struct{ X mystruct }{"}": {}}, mystruct{}

type mystruct struct /* { */ {
	io.Writer ` + "`tag:\"}\"`" + `
}

type hidden[T interface{ ~int }] struct{ v T }
type (
	plain struct{}; Wide [width *
	width]byte
	Reader interface{ io.Reader; Peek(n int) (p plain); ~[]byte | func() }
)
const width, Ratio = 2, 1.
var
	Late, _ = 1, 2
type alias = plain

func (h *hidden[T]) Get() T { return h.v }
func (h hidden[_]) private() {}
func (alias) ViaAlias() renamed.Interface { return nil }

func build[T ~int](f func() T) *hidden[T] { return &hidden[T]{f()} }
func unused(*strings.Builder) {}
func init() {}

func Plain() (p plain) { return }
func Anonymous() struct{ F func() interface{ M() } } { panic("{") }
func Mine() mystruct { return other }
func Assembly(...int)
// no newline at the end {`

func indexOf(src string) *Index {
	return NewIndex([]File{{"p.go", Strip([]byte(src))}}, path.Base)
}

func TestOutlineHasTheSameAPI(t *testing.T) {
	fset := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(fset, "source", nil), IgnoreFuncBodies: true}
	api := func(files ...*ast.File) []byte {
		var data bytes.Buffer
		pkg, err := config.Check("p", fset, files, nil)
		if err == nil {
			err = gcexportdata.Write(&data, nil, pkg)
		}
		if err != nil {
			t.Fatal(err)
		}
		return data.Bytes()
	}
	whole, err := parser.ParseFile(fset, "p.go", awkward, 0)
	if err != nil {
		t.Fatal(err)
	}
	o := indexOf(awkward).Whole()
	outlined, err := parser.ParseFile(fset, "p.go", o.Files[0].Text, 0)
	if err != nil {
		t.Fatal(err, o.Files)
	}
	if got, want := api(outlined), api(whole); !bytes.Equal(got, want) {
		t.Errorf("the outline exports\n%q\nthe whole\n%q", got, want)
	}
	if want := []string{"io", "math", "sort", "unsafe"}; !slices.Equal(o.Imports, want) {
		t.Errorf("needs %q, want %q", o.Imports, want)
	}
}

func TestDigestChangesWithTheAPIAlone(t *testing.T) {
	digest := func(src string) string { return indexOf(src).Whole().Digest() }
	for _, edit := range []struct {
		old, new string
		visible  bool
	}{
		{"return h.v", "\n\treturn h.v + 1\n", false},
		{"func init() {}", "// A comment.\nfunc helper() {}", false},
		{`strings.NewReader("")`, "nil", false},
		{"7: {}", "8: {}", true},
		{"first = iota", "first = iota + 1", true},
		{"private()", "secret()", true},
		{`renamed "sort"`, `renamed "container/heap"`, true},
		{"plain struct{}", "plain int", true},
		{"tag:", "label:", true},
	} {
		edited := strings.Replace(awkward, edit.old, edit.new, 1)
		if changed := digest(edited) != digest(awkward); edited == awkward || changed != edit.visible {
			t.Errorf("%q to %q: the digest changed: %t", edit.old, edit.new, changed)
		}
	}
}

func FuzzOutline(f *testing.F) {
	for cut := range len(awkward) {
		f.Add([]byte(awkward[:cut+1]))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		_, before := parser.ParseFile(token.NewFileSet(), "", src, 0)
		for _, file := range append(indexOf(string(src)).Whole().Files, File{Text: Strip(src)}) {
			if _, after := parser.ParseFile(token.NewFileSet(), "", file.Text, 0); before == nil && after != nil {
				t.Errorf("valid source comes to %q: %v", file.Text, after)
			}
		}
	})
}
