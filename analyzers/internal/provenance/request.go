package provenance

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// request adds the read of a request's field, or of what a method or a router gives of it.
func (t *trace) request(at ssa.Instruction, request ssa.Value, member types.Object) {
	if isIncoming(request) && model.GivesClientText(member) {
		t.add(t.ofRequestRead(at.Parent(), at.Pos()))
	} else {
		t.add(moduleview.UnknownText)
	}
}

// isRouters reports whether a function is a request's method, or a router's function of one.
func isRouters(callee *types.Func, args []ssa.Value) bool {
	return len(args) > 0 && model.IsRequest(args[0].Type()) && (callee.Signature().Recv() != nil || model.IsRouter(callee.Pkg()))
}

// isIncoming reports whether v is a client's request, and not one that its function makes in order to send it.
func isIncoming(v ssa.Value) bool {
	if !model.IsRequest(v.Type()) {
		return false
	}
	source := origin.Sole(v)
	if call, _ := ssautil.Producer(source); call != nil {
		return slices.ContainsFunc(ssautil.Args(call), func(arg ssa.Value) bool { return model.IsRequest(arg.Type()) })
	}
	if field := ssautil.Loaded(source); ssautil.Field(field) != nil {
		return !model.IsResponse(holderOf(field).Type())
	}
	_, isLiteral := source.(*ssa.Alloc)
	return !isLiteral
}

// passesRequestOn reports whether a function calls the next handler.
func passesRequestOn(fn *ssa.Function) bool {
	for call := range ssautil.Instructions[*ssa.Call](fn) {
		if slices.ContainsFunc(ssautil.Args(call), isIncoming) && (ssautil.Callee(call) == nil || model.RunsNextHandler(ssautil.Callee(call))) {
			return true
		}
	}
	return false
}

// decoded returns the variables that a call fills from a request by reflection.
func (p *Package) decoded(call *ssa.Call) (variables []ssa.Value) {
	callee := ssautil.Callee(call)
	for _, arg := range ssautil.Args(call) {
		variable, ok := origin.Sole(arg).(*ssa.Alloc)
		if ok && callee != nil && (ssautil.IsAny(arg.Type()) || callee.Signature().TypeParams() != nil) && p.newTrace().decodesRequest(call, variable) {
			variables = append(variables, variable)
		}
	}
	return variables
}

// decodesRequest reports whether a call is given a variable to fill, and a request or something that its function has from one.
func (t *trace) decodesRequest(call *ssa.Call, variable ssa.Value) bool {
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	if t.nested || callee == nil || isRouters(callee, args) && !model.GivesClientText(callee) || model.Prints(callee) || !awaitsValue(variable, call) {
		return false
	}
	return slices.ContainsFunc(args, func(arg ssa.Value) bool {
		arg = ssautil.Unwrap(arg)
		if _, isAddress := arg.(*ssa.Alloc); model.IsRequest(arg.Type()) || isAddress || !mayCarry(arg.Type()) || ssautil.IsString(arg.Type()) {
			return isIncoming(arg)
		}
		return len(t.requestsOf(arg)) > 0
	})
}

// requestsOf returns the reads in its own function that a value comes from, tested or not.
func (p *Package) requestsOf(v ssa.Value) []place {
	t := p.newTrace()
	t.nested = true
	t.follow(nil, v)
	return slices.DeleteFunc(t.places(), func(from place) bool { return !from.IsRequest() })
}

// awaitsValue reports whether a variable holds only constants until a call, and is used after it.
func awaitsValue(variable ssa.Value, call *ssa.Call) bool {
	if isBusy(variable) {
		return false
	}
	isUsedLater := false
	for _, use := range usesOf(variable) {
		isLater := use != call && (use.Parent() != call.Parent() || ssautil.Reaches(call, use))
		if _, isCall := use.(ssa.CallInstruction); isCall && use != call && !isLater && ssautil.Dominates(use, call) {
			return false
		}
		isUsedLater = isUsedLater || isLater
	}
	return (isUsedLater || variable.Parent() != call.Parent()) && !slices.ContainsFunc(ssautil.StoredIn(variable), func(v ssa.Value) bool {
		instr, isMade := v.(ssa.Instruction)
		switch v.(type) {
		case *ssa.Const, *ssa.MakeMap:
			return false
		}
		return !isMade || !ssautil.Dominates(call, instr)
	})
}

// decodedTypes returns the types that a call fills from a request, itself or as a generic function.
func (p *Package) decodedTypes(call *ssa.Call) (filled []types.Type) {
	for _, variable := range p.decoded(call) {
		filled = append(filled, ssautil.Elem(variable.Type()))
	}
	for _, i := range p.summaryOf(ssautil.Callee(call)).Decodes {
		if given := call.Call.StaticCallee().TypeArgs(); i < len(given) {
			filled = append(filled, given[i])
		}
	}
	return filled
}

// decodedParams returns the type parameters that a function fills from a request.
func (p *Package) decodedParams(fn *ssa.Function) (indices []int) {
	if fn.Signature.TypeParams() == nil {
		return nil
	}
	for _, member := range ssautil.Family(fn) {
		for call := range ssautil.Instructions[*ssa.Call](member) {
			for _, filled := range p.decodedTypes(call) {
				if param, ok := filled.(*types.TypeParam); ok && !slices.Contains(indices, param.Index()) {
					indices = append(indices, param.Index())
				}
			}
		}
	}
	return indices
}
