package wiring

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/nearest"
)

// checkDeclarations judges those whose package this one can see.
func (s *surveyor) checkDeclarations() {
	if len(s.graph.Declarations) == 0 {
		return
	}
	seen := map[*types.Package]bool{s.pkg: true}
	for pending := []*types.Package{s.pkg}; len(pending) > 0; pending = pending[1:] {
		for _, name := range slices.Sorted(maps.Keys(s.graph.Declarations)) {
			if member, ok := strings.CutPrefix(name, pending[0].Path()+"."); ok && !strings.Contains(member, "/") {
				s.out.Declared = append(s.out.Declared, moduleview.Declared{Name: name, Fault: faultOf(s.graph.Declarations[name], pending[0])})
			}
		}
		for _, imported := range pending[0].Imports() {
			if !seen[imported] {
				seen[imported], pending = true, append(pending, imported)
			}
		}
	}
}

func faultOf(d model.Declaration, pkg *types.Package) string {
	var members []string
	for _, fn := range funcsOf(pkg) {
		if members = append(members, strings.TrimPrefix(model.FullName(fn), pkg.Path()+".")); model.FullName(fn) != d.Name {
			continue
		}
		if _, err := d.Fit(fn); err != nil {
			return fmt.Sprintf("%s cannot be declared as %s: %v", d.Name, d.Does, err)
		}
		return ""
	}
	member := strings.TrimPrefix(d.Name, pkg.Path()+".")
	return fmt.Sprintf("%s has no function or method %s", pkg.Path(), member) + suggestion(nearest.Word(member, members))
}

func funcsOf(pkg *types.Package) (funcs []*types.Func) {
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			funcs = append(funcs, obj)
		case *types.TypeName:
			if methods, ok := obj.Type().Underlying().(*types.Interface); ok {
				funcs = slices.AppendSeq(funcs, methods.ExplicitMethods())
			} else if named, ok := obj.Type().(*types.Named); ok {
				funcs = slices.AppendSeq(funcs, named.Methods())
			}
		}
	}
	return funcs
}

func suggestion(near string) string {
	if near == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", near)
}

// NoteDeclarations records a gap at pos for each declaration that matches nothing in the module, or does not fit.
func NoteDeclarations(view *moduleview.View, declarations model.Declarations, log *incomplete.Log, pos token.Pos) {
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		d := declarations[name]
		fault, packages := view.Declared(name)
		if packages != nil {
			dir, member := path.Split(name)
			base, _, _ := strings.Cut(member, ".")
			if near := nearest.Slip(dir+base, packages); near != "" || !d.Shared {
				fault = "the module uses no package " + dir + base + suggestion(cmp.Or(near, nearest.Word(dir+base, packages)))
			}
		}
		if fault != "" {
			log.Add(pos, "%s%s: %s", incomplete.OfSettings, d.Where, fault)
		}
	}
}
