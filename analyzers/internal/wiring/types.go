package wiring

import (
	"go/types"
	"hash/fnv"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

func (s *surveyor) describeTypes() {
	for _, name := range s.pkg.Scope().Names() {
		declared, ok := s.pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || declared.IsAlias() || s.files.InTest(declared.Pos()) {
			continue
		}
		if iface, ok := declared.Type().Underlying().(*types.Interface); ok {
			s.describeInterface(declared, iface)
		} else {
			s.describeType(declared)
		}
	}
}

func (s *surveyor) describeInterface(declared *types.TypeName, iface *types.Interface) {
	described := moduleview.Interface{
		Name:  ssautil.QualifiedName(declared),
		Plain: iface.NumMethods() == 0 || iface.NumMethods() == 1 && isPlain(iface.Method(0).Signature()),
	}
	for method := range iface.Methods() {
		described.Signatures = append(described.Signatures, signatureOf(method))
	}
	s.out.Interfaces = append(s.out.Interfaces, described)
}

// isPlain reports whether a method could be anybody's, as Run(context.Context, string) error could.
func isPlain(sig *types.Signature) bool {
	return sig.Params().Len() < 2 || !slices.ContainsFunc(slices.Concat(slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())), func(v *types.Var) bool {
		_, isBasic := v.Type().(*types.Basic)
		return !isBasic && !model.IsContext(v.Type()) && !ssautil.IsError(v.Type())
	})
}

// describeType passes over a type whose methods are all unread, such as a generated message.
func (s *surveyor) describeType(declared *types.TypeName) {
	named, ok := declared.Type().(*types.Named)
	if !ok { // it does not type-check
		return
	}
	own := slices.Collect(named.Methods())
	fields := fieldsOf(declared)
	if !slices.ContainsFunc(own, func(method *types.Func) bool {
		return s.graph.Body(method) != nil || slices.Contains(s.graph.Refused, method)
	}) && !slices.ContainsFunc(fields, (*types.Var).Embedded) {
		return
	}
	described := moduleview.Type{
		Name: ssautil.QualifiedName(declared),
		Mock: slices.ContainsFunc(fields, model.IsMockPart) || len(fields) > 0 && len(own) > 0 && !slices.ContainsFunc(own, s.doesOwnWork),
	}
	for selection := range types.NewMethodSet(types.NewPointer(declared.Type())).Methods() {
		fn := selection.Obj().(*types.Func)
		resolved, _ := calls.MethodOf(declared, fn.Name())
		method := moduleview.Method{Name: fn.Name(), Signature: signatureOf(fn), Via: resolved.Via, Holder: resolved.Holder}
		if resolved.Func != nil {
			method.Func = calls.ObjectOf(resolved.Func)
		}
		described.Methods = append(described.Methods, method)
	}
	s.out.Types = append(s.out.Types, described)
}

func fieldsOf(declared *types.TypeName) []*types.Var {
	if fields, ok := declared.Type().Underlying().(*types.Struct); ok {
		return slices.Collect(fields.Fields())
	}
	return nil
}

// doesOwnWork is false for a method that leaves it all to a func which a test sets:
//
//	func (m *Repo) Save(ctx context.Context) error { return m.SaveFunc(ctx) }
func (s *surveyor) doesOwnWork(method *types.Func) bool {
	body, delegates := s.graph.Body(method), false
	if body == nil {
		return true
	}
	for call := range ssautil.Instructions[ssa.CallInstruction](body) {
		if callee := ssautil.Callee(call); callee != nil && !model.KeepsArguments(callee) { // a mock may take a lock
			return true
		}
		field := ssautil.Field(ssautil.Loaded(call.Common().Value))
		if field == nil {
			field = ssautil.Field(call.Common().Value)
		}
		delegates = delegates || field != nil && types.Identical(field.Type().Underlying(), method.Signature())
	}
	return !delegates
}

func signatureOf(method *types.Func) moduleview.Signature {
	sum := fnv.New64a()
	sum.Write(appendType([]byte(method.Id()), method.Signature()))
	return moduleview.Signature(sum.Sum64())
}

// appendType spells identical types alike, whatever their aliases and the names of their parameters. It may confuse a few others.
func appendType(text []byte, t types.Type) []byte {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if text = append(text, t.Obj().Name()...); t.Obj().Pkg() != nil {
			text = append(text, t.Obj().Pkg().Path()...)
		}
	case *types.Basic:
		text = append(text, byte(t.Kind()))
	case *types.Signature:
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				text = appendType(text, v.Type())
			}
			text = append(text, ')')
		}
	case interface{ Elem() types.Type }:
		text = appendType(append(text, '*'), t.Elem())
	}
	return append(text, ',')
}
