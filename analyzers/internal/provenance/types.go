package provenance

import (
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// maxNesting is how deep types are looked into, since one may hold itself.
const maxNesting = 4

// carriesText reports whether a value of type t is a string, or holds some with no struct around them.
func carriesText(t types.Type) bool {
	for range maxNesting {
		switch u := t.Underlying().(type) {
		case *types.Basic:
			return u.Info()&types.IsString != 0
		case *types.Interface:
			_, isParam := t.(*types.TypeParam)
			return isParam || u.Empty()
		case *types.Slice:
			if t = u.Elem(); types.Identical(t, types.Typ[types.Byte]) {
				return true
			}
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			return false
		}
	}
	return false
}

// hasKeys reports whether t is a map whose keys are strings.
func hasKeys(t types.Type) bool {
	table, ok := ssautil.Elem(t).Underlying().(*types.Map)
	return ok && ssautil.IsString(table.Key())
}

// sidesOf returns where a value of type t has text.
func sidesOf(t types.Type) (sides []side) {
	if carriesText(t) {
		sides = append(sides, inValues)
	}
	if hasKeys(t) {
		sides = append(sides, inKeys)
	}
	return sides
}

// mayCarry also takes the standard library's holders of text: a URL, a buffer, a reader.
func mayCarry(t types.Type) bool {
	name := ssautil.TypeName(t)
	return carriesText(t) || name != nil && name.Pkg() != nil && model.CarriesText(name.Pkg())
}

// hidesText reports whether t is a struct that is printed with the strings in its fields.
func hidesText(t types.Type) bool {
	fields, ok := ssautil.Elem(t).Underlying().(*types.Struct)
	return ok && !mayCarry(t) && ssautil.Method(t, nil, "String") == nil &&
		slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return carriesText(field.Type()) })
}

// isTypeParam reports whether t is one, or holds one with no struct around it.
func isTypeParam(t types.Type) bool {
	for {
		holder, ok := types.Unalias(t).(interface{ Elem() types.Type })
		if !ok {
			_, is := types.Unalias(t).(*types.TypeParam)
			return is
		}
		t = holder.Elem()
	}
}

// isPlainValue reports whether t is a number or an array, such as a UUID, which prints as no text of anyone's choice.
func isPlainValue(t types.Type) bool {
	_, isArray := t.Underlying().(*types.Array)
	return isArray || ssautil.IsBasic(t, types.IsNumeric|types.IsBoolean)
}

// isEnum reports whether t is a string type that is declared with constants.
func (p *Package) isEnum(t types.Type) bool {
	name := ssautil.TypeName(t)
	return name != nil && name.Pkg() != nil && ssautil.IsString(ssautil.Elem(t)) && p.enums.of(name.Pkg(), p.listEnums)[name]
}

func (p *Package) listEnums(pkg *types.Package) map[*types.TypeName]bool {
	enums := map[*types.TypeName]bool{}
	for _, name := range pkg.Scope().Names() {
		// Only some hosts show what another package does not export.
		if constant, ok := pkg.Scope().Lookup(name).(*types.Const); ok && (constant.Exported() || pkg == p.pass.Pkg) {
			enums[ssautil.TypeName(constant.Type())] = true
		}
	}
	return enums
}
