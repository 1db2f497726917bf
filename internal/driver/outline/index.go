package outline

import (
	"slices"
	"strconv"
	"strings"
)

// An Index lists the declarations of a package. It is never changed.
type Index struct {
	files    []indexedFile
	decls    []decl
	declared map[string][]int // by name
	attached map[string][]int // to a type: its methods, its aliases, which may have more, and its constants
}

type indexedFile struct {
	path, pkg  string
	imports    []importSpec
	first, end int // its range of decls
}

type importSpec struct{ name, path string }

// A decl is what is kept or dropped as one: a function, a type, a line of variables or constants, or a group with iota.
type decl struct {
	keyword string
	text    string // what follows that
	file    int
	method  string // its name, if it is one
	isAlias bool
}

// typicalDecl is the size of one, in bytes of stripped text.
const typicalDecl = 80

// NewIndex takes files that have been through [Strip]. It asks packageName for the name of an imported package.
func NewIndex(files []File, packageName func(path string) string) *Index {
	x := &Index{declared: map[string][]int{}, attached: map[string][]int{}}
	size := 0
	for _, source := range files {
		size += len(source.Text)
	}
	x.decls = make([]decl, 0, size/typicalDecl)
	for _, source := range files {
		f := indexedFile{path: source.Path, first: len(x.decls)}
		for statement := range statements(strings.TrimPrefix(source.Text, "\uFEFF")) {
			switch keyword, rest := cutName(statement); keyword {
			case "package":
				f.pkg = rest
			case "import":
				for _, spec := range specs(rest) {
					f.imports = append(f.imports, readImport(spec, packageName))
				}
			case "func":
				x.addFunc(rest)
			case "const":
				x.addConstants(rest)
			case "type":
				for _, spec := range specs(rest) {
					x.addType(spec)
				}
			case "var":
				for _, spec := range specs(rest) {
					x.addVariables(spec)
				}
			}
		}
		f.end = len(x.decls)
		x.files = append(x.files, f)
	}
	return x
}

func readImport(spec string, packageName func(path string) string) importSpec {
	quote := max(strings.IndexAny(spec, "\"`"), 0)
	path, _ := strconv.Unquote(spec[quote:]) // the go command has checked it
	if quote == 0 {
		return importSpec{packageName(path), path}
	}
	return importSpec{strings.TrimSpace(spec[:quote]), path}
}

// add returns the declaration's number.
func (x *Index) add(d decl, names ...string) int {
	id := len(x.decls)
	d.file = len(x.files)
	x.decls = append(x.decls, d)
	for _, name := range names {
		if name != "_" {
			x.declared[name] = append(x.declared[name], id)
		}
	}
	return id
}

func (x *Index) attach(owner string, id int) { x.attached[owner] = append(x.attached[owner], id) }

func (x *Index) addFunc(text string) {
	if name, _ := cutName(text); name != "" {
		x.add(decl{keyword: "func", text: text}, name)
	} else if end := indexOutside(text[min(1, len(text)):], ')'); end >= 0 {
		method, _ := cutName(text[end+2:])
		x.attach(baseName(text[:end+1]), x.add(decl{keyword: "func", text: text, method: method}))
	}
}

// baseName returns the T of "(r *T[P]".
func baseName(text string) string {
	text, _, _ = strings.Cut(text, "[")
	return lastName(strings.TrimRight(text, ")"+space))
}

func (x *Index) addType(spec string) {
	name, rest := cutName(spec)
	equals := indexOutside(rest, '=')
	id := x.add(decl{keyword: "type", text: spec, isAlias: equals >= 0}, name)
	if target := rest[equals+1:]; equals >= 0 && !strings.ContainsAny(target, ".{") {
		x.attach(baseName(target), id)
	}
}

func (x *Index) addVariables(spec string) {
	names, rest := cutNames(spec)
	if equals := indexOutside(rest, '='); equals > 0 { // the type is spelled out, so the value adds nothing
		spec = spec[:len(spec)-len(rest)+equals]
	}
	x.add(decl{keyword: "var", text: spec}, names...)
}

// addConstants keeps a group together if its lines depend on their order.
func (x *Index) addConstants(text string) {
	lines := specs(text)
	if strings.Contains(text, "iota") || slices.ContainsFunc(lines, func(line string) bool { return !strings.Contains(line, "=") }) {
		x.addConstantGroup(text, lines)
		return
	}
	for i, line := range lines {
		x.addConstantGroup(line, lines[i:i+1])
	}
}

func (x *Index) addConstantGroup(text string, lines []string) {
	id := x.add(decl{keyword: "const", text: text})
	for _, line := range lines {
		names, rest := cutNames(line)
		for _, name := range names {
			if name != "_" {
				x.declared[name] = append(x.declared[name], id)
			}
		}
		if typ, _ := cutName(strings.TrimPrefix(rest, "=")); typ != "" { // as in "A T = 1" and "A = T(1)"
			x.attach(typ, id)
		}
	}
}
