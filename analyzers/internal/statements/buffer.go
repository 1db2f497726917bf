package statements

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

// buffer evaluates a strings.Builder or a bytes.Buffer that only its own function has, as an instruction finds it.
func (f *finder) buffer(v ssa.Value, at ssa.Instruction) (symbolic.Text, bool) {
	buffer, isLocal := v.(*ssa.Alloc)
	if !isLocal || slices.ContainsFunc(*buffer.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Call, *ssa.MakeInterface:
			return false
		case *ssa.Store:
			_, isZero := use.Val.(*ssa.Const)
			return !isZero
		}
		return true
	}) {
		return nil, false
	}
	return f.bufferAfter(buffer, at.Block(), slices.Index(at.Block().Instrs, at)), true
}

// bufferAfter returns the text after the first n instructions of a block.
func (f *finder) bufferAfter(buffer *ssa.Alloc, block *ssa.BasicBlock, n int) (text symbolic.Text) {
	instrs := block.Instrs[:n]
	if !slices.Contains(instrs, ssa.Instruction(buffer)) {
		at := slot{buffer, block}
		if _, known := f.texts[at]; !known {
			f.join(at, buffer, func() (options []symbolic.Text) {
				for _, from := range block.Preds {
					options = append(options, f.bufferAfter(buffer, from, len(from.Instrs)))
				}
				return options
			})
		}
		text = slices.Clip(flattened(f.texts[at]))
	}
	for _, instr := range instrs {
		call, ok := instr.(*ssa.Call)
		if !ok || !slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return ssautil.Unwrap(arg) == buffer }) {
			continue
		}
		if model.Library(ssautil.Callee(call)).Transfer == model.EmptiesBuffer {
			text = nil
		} else {
			text = append(text, f.appended(call)...)
		}
	}
	return text
}

// appended returns what a call adds to a buffer. It is evaluated once, so that its parts are the same on every path.
func (f *finder) appended(call *ssa.Call) symbolic.Text {
	at := slot{call, call.Block()}
	if _, known := f.texts[at]; known {
		return f.texts[at]
	}
	op := model.Library(ssautil.Callee(call))
	operand, isRead := model.Pick(call.Call.Args, op.Value), true
	var text symbolic.Text
	switch char, isConst := operand.(*ssa.Const); {
	case op.Transfer == model.ReadsBuffer || op.Transfer == model.InspectsBuffer:
	case op.Transfer == model.AppendsFormat:
		text, isRead = f.format(call, operand)
	case op.Transfer == model.AppendsText && ssautil.IsString(operand.Type()):
		text = f.text(operand, call)
	case op.Transfer == model.AppendsText && isConst && !char.IsNil():
		text = f.constant(fmt.Sprintf("%c", char.Int64()), Site{User: call})
	default:
		isRead = false
	}
	if !isRead {
		text = symbolic.Text{{Kind: symbolic.Hole}}
	}
	f.texts[at] = text
	return text
}
