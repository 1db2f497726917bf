package source

import (
	"go/ast"
	"go/token"
	"slices"
)

// IsIllTyped reports whether pos is in code that does not type-check.
func (f *File) IsIllTyped(pos token.Pos) bool {
	return slices.ContainsFunc(f.illTyped, func(code ast.Node) bool { return code.Pos() <= pos && pos < code.End() })
}

// drop takes the bodies and values from the ill-typed declarations, in a copy: the host shares the syntax.
func (f *File) drop(illTyped []ast.Node) {
	for _, code := range illTyped {
		if f.FileStart <= code.Pos() && code.Pos() <= f.FileEnd {
			f.illTyped = append(f.illTyped, code)
		}
	}
	if len(f.illTyped) == 0 {
		return
	}
	sound := *f.File
	sound.Decls = nil
	for _, decl := range f.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if slices.Contains(f.illTyped, ast.Node(decl)) {
				decl = WithoutBody(decl)
			}
			sound.Decls = append(sound.Decls, decl)
		case *ast.GenDecl:
			group := *decl
			group.Specs = slices.Clone(decl.Specs)
			for i, spec := range group.Specs {
				if slices.Contains(f.illTyped, ast.Node(spec)) {
					group.Specs[i] = &ast.ValueSpec{Names: spec.(*ast.ValueSpec).Names}
				}
			}
			sound.Decls = append(sound.Decls, &group)
		}
	}
	f.File = &sound
}

// WithoutBody returns the bare declaration of a function.
func WithoutBody(fn *ast.FuncDecl) *ast.FuncDecl {
	return &ast.FuncDecl{Recv: fn.Recv, Name: fn.Name, Type: fn.Type}
}
