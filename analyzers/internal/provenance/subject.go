package provenance

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A subject is what a test is about. All the pieces and spellings of a text have one, and so have all reads of a field or of a key.
type subject struct {
	value ssa.Value
	place place
	key   string // of a map, a form or a header
	side  side
}

// maxSpellings bounds the way from a piece to its whole.
const maxSpellings = 16

func subjectOf(v ssa.Value, in side) subject {
	for range maxSpellings {
		v = ssautil.Unwrap(v)
		if ssautil.Cell(ssautil.Loaded(v)) != nil && origin.Sole(v) != nil {
			v = origin.Sole(v)
		}
		if p := placeRead(v); p != 0 {
			return subject{place: in.of(p)}
		}
		if key := keyRead(v); key != "" {
			return subject{key: key, side: in}
		}
		whole, of := wholeOf(v, in)
		if whole == nil {
			break
		}
		v, in = whole, of
	}
	return subject{value: v, side: in}
}

// placeRead returns the place that a field, a global or a getter's result is; or 0.
func placeRead(v ssa.Value) place {
	call, ok := v.(*ssa.Call)
	if !ok {
		return ofVariable(v)
	}
	switch callee, args := ssautil.Callee(call), ssautil.Args(call); {
	case callee == nil || len(args) != 1 || callee.Signature().Recv() == nil || isLibrary(callee) || carriesText(args[0].Type()):
		return 0
	case fieldGot(call) != nil:
		return ofField(args[0].Type(), fieldGot(call))
	default:
		return ofCallee(call, moduleview.ResultSlot(0))
	}
}

// fieldGot returns the field that a getter of protobuf's returns, since its body is not read; nil for any other call.
func fieldGot(call *ssa.Call) *types.Var {
	name, isGetter := strings.CutPrefix(ssautil.Callee(call).Name(), "Get")
	if args := call.Call.Args; isGetter && len(args) == 1 && !call.Call.IsInvoke() && model.IsMessage(args[0].Type()) {
		found, _, _ := types.LookupFieldOrMethod(args[0].Type(), true, nil, name)
		field, _ := found.(*types.Var)
		return field
	}
	return nil
}

// keyRead returns the constant under which a value is looked up, or "".
func keyRead(v ssa.Value) (key string) {
	switch v := v.(type) {
	case *ssa.Lookup:
		key, _ = constantOf(v.Index)
	case *ssa.Call:
		callee, args := ssautil.Callee(v), ssautil.Args(v)
		if len(args) >= 2 && callee != nil && (model.IsRequest(args[0].Type()) || hasKeys(args[0].Type())) {
			key, _ = constantOf(args[1])
		}
	}
	return key
}

// wholeOf returns what a value is an element, a piece or another spelling of; or nil.
func wholeOf(v ssa.Value, in side) (ssa.Value, side) {
	switch v := v.(type) {
	case *ssa.Extract:
		if next, ok := v.Tuple.(*ssa.Next); ok {
			return next.Iter.(*ssa.Range).X, side(v.Index == 1 && !next.IsString)
		}
		if call, ok := v.Tuple.(*ssa.Call); !ok || model.Respells(ssautil.Callee(call)) || keyRead(call) != "" {
			return v.Tuple, in
		}
	case *ssa.UnOp:
		return ssautil.Loaded(v), in
	case *ssa.FreeVar:
		if bound := ssautil.Binding(v); bound != v {
			return bound, in
		}
	case *ssa.Convert, *ssa.Slice, *ssa.Index, *ssa.IndexAddr, *ssa.Lookup, *ssa.TypeAssert:
		return *v.(ssa.Instruction).Operands(nil)[0], in
	case *ssa.Call:
		if model.Respells(ssautil.Callee(v)) {
			return v.Call.Args[0], in
		}
	case *ssa.Parameter:
		return iterated(v), in
	}
	return nil, in
}

// iterated returns the iterator that gives the variable of a range-over-func loop; nil for any other parameter.
func iterated(param *ssa.Parameter) ssa.Value {
	if body := ssautil.Closure(param.Parent()); body != nil && ssautil.IsLoopBody(param.Parent()) {
		for _, use := range *body.Referrers() {
			if loop, ok := use.(*ssa.Call); ok {
				return loop.Call.Value
			}
		}
	}
	return nil
}

// constantOf does not look behind a join, whose sources may be as many as its function has branches.
func constantOf(v ssa.Value) (string, bool) {
	if constant, ok := ssautil.Unwrap(v).(*ssa.Const); ok {
		return ssautil.String(constant)
	}
	return "", false
}
