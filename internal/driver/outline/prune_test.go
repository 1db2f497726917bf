package outline

import (
	"path"
	"strings"
	"testing"
)

// A library is a package of one file among others.
type library struct {
	path  string
	texts *map[string]string
}

func (l library) Import(path string) Package { return library{path, l.texts} }
func (l library) Index() *Index              { return indexOf((*l.texts)[l.path]) }
func (l library) IsSearched() bool           { return l.path == "driver" }

var libraries = map[string]string{
	"api": `package api
import ("far"; "near")
type Client struct{ Kind Kind; inner *near.Conn }
type Kind string
const (
	Plain Kind = "plain"
	Limit = 3
)
type Lister interface { near.Closer; List() far.List }
func New() *Client { return nil }
func Other() far.Other { panic(0) }
func (c *Client) Get() *far.Item { return nil }
var Default = New().Get().Size()
`,
	"near": `package near
type Conn struct{ open bool }
type Closer interface{ Close() error }
func (*Conn) Close() error { return nil }
`,
	"far": `package far
import "beyond"
type Item struct{ Part beyond.Part }
type List interface{ Next() beyond.Part }
type Other int
func (Item) Size() int { return 0 }
`,
	"beyond": "package beyond\ntype Part struct{ N int }",
	"driver": "package driver\nfunc Unnamed() {}",
}

func TestPrunerKeepsWhatCodeCanReach(t *testing.T) {
	for _, c := range []struct{ name, imports, body, has, lacks string }{
		{
			"fields, methods and constants", `"api"`, "api.New()",
			`func New|Get() *far.Item|inner *near.Conn|(*Conn) Close|Plain Kind|type Item struct{}`, "Other|Limit|Lister|Size|Part",
		},
		{"a named method", `"api"`, "c := api.New(); c. // chained\n Get()", "Part beyond.Part|Size()|type Part struct{ N int }", "Other"},
		{"a variable that hides the import", `"api"`, "api := api.New(); api.Get()", "Size()", "Other"},
		{"an interface", `"api"`, "var l api.Lister", "Close() error|type List interface{}", "Next|Client"},
		{"a method of one", `"api"`, "var l api.Lister; l.List()", "Next() beyond.Part|type Part struct{}", "Client"},
		{"a method that a value calls", `"api"`, "_ = api.Default", "Size()", "Other"},
		{"a renamed import", `a "api"`, "_ = a.Limit", "Limit = 3", "Plain"},
		{"a dot import", `. "api"`, "_ = Limit", "Limit = 3", "Plain"},
		{"a name in a string or comment", `"api"`, `_ = api.Limit + len("api.New") // api.Other`, "Limit", "New|Other"},
		{"a package that is searched", `_ "driver"`, "", "Unnamed", "api"},
	} {
		p := NewPruner()
		p.Use(library{"user", &libraries}, UsesOf("package user\nimport "+c.imports+"\nfunc f() {"+c.body+"\n}", path.Base))
		kept := new(strings.Builder)
		for _, outline := range p.Prune() {
			for _, file := range outline.Files {
				kept.WriteString(file.Text)
			}
		}
		for want, parts := range map[bool]string{true: c.has, false: c.lacks} {
			for part := range strings.SplitSeq(parts, "|") {
				if strings.Contains(kept.String(), part) != want {
					t.Errorf("%s: is %q kept? It should be %t:\n%s", c.name, part, want, kept)
				}
			}
		}
	}
}
