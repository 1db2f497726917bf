package stops

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Ref names an object by a root and the fields below it. The zero Ref names none.
type Ref struct {
	Param   int    // the root in a summary: 1 + a parameter's index, or -1 - a result's; 0 for any other
	Path    string // the qualified names of a global and of fields, each after a space
	Derived bool   // a context that is the parameter's, and can be cancelled before it
	Bounded bool   // the same, with a deadline

	root ssa.Value // within a declaration
}

// IsZero reports whether no object is named.
func (r Ref) IsZero() bool { return r.root == nil && r.Param == 0 && r.Path == "" }

// Field returns the field or global that holds the object, or "".
func (r Ref) Field() string { return r.Path[strings.LastIndex(r.Path, " ")+1:] }

// Value returns the declaration's own value that is the object, or nil.
func (r Ref) Value() ssa.Value {
	if r.Path != "" {
		return nil
	}
	return r.root
}

// Is reports whether two refs of a declaration name the same object.
func (r Ref) Is(other Ref) bool { return !r.IsZero() && r.root == other.root && r.Path == other.Path }

// MayBe is [Ref.Is], and takes all the objects in one field for the same.
func (r Ref) MayBe(other Ref) bool { return r.Is(other) || r.Path != "" && r.Field() == other.Field() }

// IsParameter reports whether the object is one that a caller gives.
func (r Ref) IsParameter() bool {
	_, ok := r.Value().(*ssa.Parameter)
	return ok
}

// below returns a callee's ref with its root replaced by r.
func (r Ref) below(inner Ref) Ref {
	r.Path, r.Derived, r.Bounded = r.Path+inner.Path, r.Derived || inner.Derived, r.Bounded || inner.Bounded
	return r
}

// maxPath bounds the fields of a ref, as objects may hold each other.
const maxPath = 8

func refOf(v ssa.Value) Ref { return refWithin(v, maxPath) }

func refWithin(v ssa.Value, depth int) Ref {
	if v == nil || depth == 0 {
		return Ref{}
	}
	if sole := origin.Sole(v); sole != nil {
		v = sole
	}
	v = ssautil.Binding(v)
	if addr := ssautil.Loaded(v); addr != nil {
		if _, isElement := addr.(*ssa.IndexAddr); !isElement {
			v = ssautil.Binding(addr)
		}
	}
	switch v := v.(type) {
	case *ssa.Const:
		return Ref{}
	case *ssa.Global:
		return Ref{Path: " " + fieldName(v)}
	case *ssa.FieldAddr:
		return refWithin(v.X, depth-1).below(Ref{Path: " " + fieldName(v)})
	case *ssa.Field:
		return refWithin(v.X, depth-1).below(Ref{Path: " " + fieldName(v)})
	case *ssa.Parameter, *ssa.Function, *ssa.MakeClosure:
	default:
		if home := homeOf(v); home != nil && !model.IsContext(v.Type()) {
			return refWithin(home, depth-1)
		}
	}
	return Ref{root: v}
}

// fieldName names a global, or the field that an instruction selects, in a way that holds in every package.
func fieldName(v ssa.Value) string {
	if global, ok := v.(*ssa.Global); ok {
		return global.String()
	}
	field, owner := ssautil.Field(v), ssautil.TypeName((*v.(ssa.Instruction).Operands(nil)[0]).Type())
	switch {
	case field == nil:
		return "?"
	case owner == nil || owner.Pkg() == nil:
		return field.Id()
	}
	return ssautil.QualifiedName(owner) + "." + field.Name()
}

// maxUses bounds the search for a home, which each use of a value repeats.
const maxUses = 200

// homeOf returns the one field or global that a value is stored in, or nil.
func homeOf(v ssa.Value) (home ssa.Value) {
	if v.Referrers() != nil && len(*v.Referrers()) > maxUses {
		return nil
	}
	for _, u := range usesOf(v) {
		if store, ok := u.Instruction.(*ssa.Store); ok && store.Val == u.value && ssautil.VariableOf(store.Addr) != nil {
			if home != nil {
				return nil
			}
			home = store.Addr
		}
	}
	return home
}

// A use is an instruction with the copy of a value that it has.
type use struct {
	ssa.Instruction

	value ssa.Value
}

// usesOf follows a value through conversions and local variables.
func usesOf(v ssa.Value) (uses []use) {
	var copies ssautil.Worklist[ssa.Value]
	copies.Push(v)
	for held := range copies.Drain() {
		if held.Referrers() == nil {
			continue
		}
		for _, instr := range *held.Referrers() {
			store, isStore := instr.(*ssa.Store)
			if conversion, ok := instr.(*ssa.ChangeType); ok {
				copies.Push(conversion)
			} else if isStore && store.Val == held && ssautil.Cell(store.Addr) != nil && len(ssautil.AccessesOf(ssautil.Cell(store.Addr)).Others) == 0 {
				copies.Push(ssautil.Readers(ssautil.Cell(store.Addr), store)...)
			} else {
				uses = append(uses, use{instr, held})
			}
		}
	}
	return uses
}
