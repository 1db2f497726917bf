package provenance

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// call follows one of a call's results.
func (t *trace) call(call *ssa.Call, result int) {
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	switch _, isBuiltin := call.Call.Value.(*ssa.Builtin); {
	case isBuiltin:
		t.carried(call, args)
	case literalOf(call) != nil:
		for exit := range ssautil.Instructions[*ssa.Return](literalOf(call)) {
			t.follow(exit, exit.Results[result])
		}
	case callee == nil:
		t.add(moduleview.UnknownText)
	case isRouters(callee, args):
		t.request(call, args[0], callee)
	case callee.Name() == "String" && len(args) == 1 && isPlainValue(args[0].Type()):
		t.add(moduleview.ConstantText)
	case isLibrary(callee):
		t.library(call, args)
	case fieldGot(call) != nil:
		t.reach(placeRead(call))
		t.add(moduleview.UnknownText)
	default:
		t.result(ofCallee(call, moduleview.ResultSlot(result)), t.summaryOf(callee), result, call, args)
	}
}

// result adds the place of a function's result, and follows the arguments that it passes on.
func (t *trace) result(p place, callee summary, result int, user ssa.Instruction, args []ssa.Value) {
	t.reach(p)
	for _, way := range callee.Passes {
		if way.Result == result && way.To == t.state.side && (way.From == inKeys || mayCarry(ssautil.Unwrap(args[way.Param]).Type())) {
			t.followOn(way.From, user, args[way.Param])
		}
	}
}

func (t *trace) library(call *ssa.Call, args []ssa.Value) {
	callee := ssautil.Callee(call)
	switch op, work := model.Library(callee), model.TextWorkOf(callee); {
	case op.Verb == model.ContextValue && ofContextKey(model.Pick(args, model.Second)) != 0:
		t.reach(ofContextKey(model.Pick(args, model.Second)))
	case op.Transfer == model.FormatsText:
		t.format(call, model.Pick(args, op.Object))
	case work == model.Carries && callee.Name() == "Split" && len(args) == 2 && namesQuote(args[1]):
		t.add(moduleview.EscapedText)
	case work == model.Carries && keyRead(call) != "":
		t.carried(call, args[:1])
	case work == model.Carries:
		t.carried(call, args)
	case work == model.ListsKeys:
		t.followOn(inKeys, call, args[0])
	case work == model.Replaces:
		t.add(moduleview.EscapedText)
		if _, isKnown := constantOf(args[1]); isKnown && !namesQuote(args[1]) {
			t.follow(call, args[0], args[2])
		}
	case work == model.Escapes:
		t.add(moduleview.EscapedText)
	case work == model.Encodes:
		t.add(moduleview.ConstantText)
	default:
		t.add(moduleview.UnknownText)
	}
}

// namesQuote reports whether v is a constant with one of the signs that escaping is about.
func namesQuote(v ssa.Value) bool {
	text, _ := constantOf(v)
	return strings.ContainsAny(text, `'"\;`)
}

// carried follows the arguments that may hold text.
func (t *trace) carried(call *ssa.Call, args []ssa.Value) {
	t.add(moduleview.ConstantText)
	for _, arg := range ssautil.Spread(args) {
		if of := ssautil.Unwrap(arg).Type(); mayCarry(of) || hasKeys(of) && t.state.side == inKeys {
			t.follow(call, arg)
		} else if hidesText(of) {
			t.add(moduleview.UnknownText)
		}
	}
}

// format follows what a call prints with %s or %v.
func (t *trace) format(call *ssa.Call, template ssa.Value) {
	list := model.Pick(call.Call.Args, model.Last)
	format, isKnown := constantOf(template)
	if !isKnown {
		t.carried(call, []ssa.Value{template, list})
		return
	}
	var printed []ssa.Value
	for _, part := range origin.Format(format, list) {
		if part.Hole != nil && (part.Verb == "" || strings.ContainsAny(part.Verb, "sv")) {
			printed = append(printed, part.Hole)
		}
	}
	t.carried(call, printed)
}

// printerOf returns the String method by which package fmt prints a string that a call gives it, or nil.
func printerOf(v ssa.Value, user ssa.Instruction) *types.Func {
	call, ok := user.(*ssa.Call)
	if !ok || ssautil.Callee(call) == nil || pathOf(ssautil.Callee(call)) != "fmt" {
		return nil
	}
	args := ssautil.Spread(call.Call.Args)
	if i := slices.IndexFunc(args, func(arg ssa.Value) bool { return ssautil.Unwrap(arg) == ssautil.Unwrap(v) }); i >= 0 {
		if boxed, ok := args[i].(*ssa.MakeInterface); ok && ssautil.IsString(boxed.X.Type()) {
			return ssautil.Method(boxed.X.Type(), nil, "String")
		}
	}
	return nil
}
