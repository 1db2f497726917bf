// Package outline reduces a package's source to what its importers can see:
// the exported declarations and those they mention, with no function bodies.
// An outline type-checks to the same API as the whole, for a fraction of the
// work, and needs fewer imports.
package outline

import (
	"crypto/sha256"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
)

// An Outline is what remains of a package. Its positions are not those of the files on disk.
type Outline struct {
	Files []*ast.File
	texts [][]byte
}

// Add parses one file of the package.
func (o *Outline) Add(fset *token.FileSet, path string, src []byte) error {
	text := strip(src)
	file, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
	o.Files, o.texts = append(o.Files, file), append(o.texts, text)
	return err
}

// Prune drops what importers cannot see, and returns the import paths that the
// rest needs. It asks packageName for the name of an imported package.
func (o *Outline) Prune(packageName func(path string) string) (imports []string) {
	p := pruner{waiting: map[string][]part{}, kept: map[ast.Node]bool{}}
	qualifiers := make([]map[string]bool, len(o.Files))
	for i, file := range o.Files {
		qualifiers[i] = map[string]bool{}
		p.index(file, qualifiers[i])
	}
	p.spread()

	for i, file := range o.Files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			name := packageName(path)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if name == "." || qualifiers[i][name] || name == "" {
				p.kept[spec] = true
				imports = append(imports, path)
			}
		}
		file.Decls = slices.DeleteFunc(file.Decls, p.drop)
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}

// Digest identifies a pruned outline. An edit that importers cannot see leaves it as it was.
func (o *Outline) Digest() string {
	hash := sha256.New()
	for i, file := range o.Files {
		write := func(kind token.Token, node ast.Node) {
			hash.Write([]byte{0, byte(kind)})
			hash.Write(o.texts[i][node.Pos()-file.FileStart : node.End()-file.FileStart])
		}
		if len(file.Decls) > 0 {
			write(token.PACKAGE, file.Name)
		}
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok != token.CONST {
				for _, spec := range group.Specs {
					write(group.Tok, spec)
				}
			} else {
				write(token.FUNC, decl)
			}
		}
	}
	return string(hash.Sum(nil))
}

// A part is what is kept or dropped as one: a function, a type, a line of variables, a group of constants.
type part struct {
	node       ast.Node
	qualifiers map[string]bool // the x of each x.y in the kept parts of its file
}

// A pruner finds the parts that exported names lead to. It goes by spelling
// alone, and so may keep too much but never too little.
type pruner struct {
	waiting map[string][]part // by the unexported name that would keep them
	queue   []part
	kept    map[ast.Node]bool
}

func (p *pruner) index(file *ast.File, qualifiers map[string]bool) {
	add := func(node ast.Node, names ...*ast.Ident) {
		for _, name := range names {
			if name.IsExported() {
				p.queue = append(p.queue, part{node, qualifiers})
			} else if name.Name != "_" {
				p.waiting[name.Name] = append(p.waiting[name.Name], part{node, qualifiers})
			}
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(decl, owner(decl))
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec, spec.Name)
					if target := baseName(spec.Type); spec.Assign.IsValid() && target != nil {
						add(spec, target) // methods may be declared on the alias
					}
				case *ast.ValueSpec:
					if decl.Tok == token.CONST {
						add(decl, spec.Names...) // iota and repetition bind the group
						continue
					}
					if spec.Type != nil {
						spec.Values = nil
					}
					add(spec, spec.Names...)
				}
			}
		}
	}
}

func (p *pruner) spread() {
	for i := 0; i < len(p.queue); i++ {
		next := p.queue[i]
		if p.kept[next.node] {
			continue
		}
		p.kept[next.node] = true
		var visit func(ast.Node) bool
		visit = func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.Ident:
				if parts, ok := p.waiting[node.Name]; ok {
					p.queue = append(p.queue, parts...)
					delete(p.waiting, node.Name)
				}
			case *ast.Field: // its names refer to nothing
				ast.Inspect(node.Type, visit)
				return false
			case *ast.SelectorExpr:
				if qualifier, ok := node.X.(*ast.Ident); ok {
					next.qualifiers[qualifier.Name] = true
				}
				ast.Inspect(node.X, visit)
				return false
			}
			return true
		}
		ast.Inspect(next.node, visit)
	}
}

// drop removes from decl what was not kept, and reports whether that is all of it.
func (p *pruner) drop(decl ast.Decl) bool {
	if group, ok := decl.(*ast.GenDecl); ok && group.Tok != token.CONST {
		group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !p.kept[spec] })
		return len(group.Specs) == 0
	}
	return !p.kept[decl]
}

// owner returns the name of a method's type, or else the function's own.
func owner(decl *ast.FuncDecl) *ast.Ident {
	if decl.Recv.NumFields() > 0 {
		if name := baseName(decl.Recv.List[0].Type); name != nil {
			return name
		}
	}
	return decl.Name
}

// baseName returns the T of *T[P], or nil.
func baseName(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.StarExpr:
		return baseName(expr.X)
	case *ast.IndexExpr:
		return baseName(expr.X)
	case *ast.IndexListExpr:
		return baseName(expr.X)
	}
	return nil
}
