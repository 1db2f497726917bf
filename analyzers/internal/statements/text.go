package statements

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// isSequence reports whether a value of type t is built up as a [symbolic.Text] is.
func isSequence(t types.Type) bool {
	elem := ssautil.SliceElem(t)
	return ssautil.IsString(t) || elem != nil && ssautil.IsString(elem) || isBytes(t) || model.IsBuilder(t)
}

func isBytes(t types.Type) bool { return types.Identical(ssautil.SliceElem(t), types.Typ[types.Byte]) }

// A slot is a value, or a buffer as a block starts with it.
type slot struct {
	value ssa.Value
	block *ssa.BasicBlock
}

// text evaluates a sequence as an instruction uses it.
func (f *finder) text(v ssa.Value, user ssa.Instruction) symbolic.Text {
	v = ssautil.Unwrap(v)
	if c, ok := v.(*ssa.Const); ok {
		whole, _ := ssautil.String(c)
		return f.constant(whole, Site{User: user, Whole: whole})
	}
	text, known := f.texts[slot{value: v}]
	if !known {
		var isRead bool
		if text, isRead = f.evaluate(v); !isRead || text.IsTooLarge() {
			return f.hole(v, user)
		}
		f.texts[slot{value: v}] = text
	}
	return flattened(text)
}

// flattened opens the start of a text that was made in a loop, now that the loop's own is known.
func flattened(text symbolic.Text) symbolic.Text {
	for len(text) > 0 && text[0].Kind == symbolic.Choice && len(text[0].Options) == 1 {
		text = slices.Concat(text[0].Options[0], text[1:])
	}
	return text
}

func (f *finder) constant(text string, site Site) symbolic.Text {
	if text == "" {
		return nil
	}
	literal := symbolic.Literal(text)
	f.Parts[literal[0]] = site
	return literal
}

func (f *finder) hole(v ssa.Value, user ssa.Instruction) symbolic.Text {
	part := &symbolic.Part{Kind: symbolic.Hole}
	switch inside := ssautil.Unwrap(v); {
	case model.IsBuilderRoot(inside.Type()):
		return step(model.Format, "", nil)
	case ssautil.IsBasic(inside.Type(), types.IsNumeric|types.IsBoolean) && ssautil.Method(inside.Type(), nil, "String") == nil:
		part.Kind = symbolic.Number
	case isSequence(inside.Type()) || types.IsInterface(inside.Type()):
		part.From = f.provenance.OfOperand(inside, user)
	}
	if param, ok := origin.Sole(v).(*ssa.Parameter); ok && isSequence(param.Type()) && !isBytes(param.Type()) {
		part.Kind, part.Param, part.Guarded = symbolic.Parameter, paramNumber(param), isGuarded(param)
	}
	f.Parts[part] = Site{User: user}
	return symbolic.Text{part}
}

// isGuarded reports whether something may decide on the content of a parameter.
func isGuarded(param *ssa.Parameter) bool {
	return slices.ContainsFunc(*param.Referrers(), func(use ssa.Instruction) bool {
		v, isValue := use.(ssa.Value)
		_, isLookup := use.(*ssa.Lookup)
		return isLookup || isValue && (ssautil.IsBasic(v.Type(), types.IsBoolean|types.IsInteger) || ssautil.IsError(v.Type()) && len(ssautil.Spread(operandsOf(use))) <= 2)
	})
}

func operandsOf(instr ssa.Instruction) []ssa.Value {
	if call, ok := instr.(ssa.CallInstruction); ok {
		return call.Common().Args
	}
	return nil
}

// evaluate reports whether anything is known of a value's parts.
func (f *finder) evaluate(v ssa.Value) (symbolic.Text, bool) {
	if copied, isSource := ssautil.CopiedFrom(v); !isSource {
		return f.join(slot{value: v}, v, func() (options []symbolic.Text) {
			for i, from := range copied {
				options = append(options, f.text(from, userOnEdge(v, i)))
			}
			return options
		})
	}
	switch v := v.(type) {
	case *ssa.BinOp:
		return slices.Concat(f.text(v.X, v), f.text(v.Y, v)), v.Op == token.ADD
	case *ssa.Convert:
		return f.text(v.X, v), isSequence(v.X.Type())
	case *ssa.Slice:
		return f.slice(v, v)
	case *ssa.MakeSlice:
		return f.slice(v, nil)
	case *ssa.Call:
		return f.call(v)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok && v.Index == 0 {
			return f.call(call)
		}
	}
	if element, ok := ssautil.Loaded(v).(*ssa.IndexAddr); ok && isSequence(element.X.Type()) && ssautil.InLoop(element) {
		slice := f.text(element.X, element)
		return symbolic.Either(slice.Elements()...), len(slice) > 0 && len(slice) == len(slice.Elements()) && !slice.Has(isUnknown)
	}
	if variable := ssautil.VariableOf(cmp.Or(ssautil.Loaded(v), v)); variable != nil {
		if model.HabitOf(variable) == model.ChangesSquirrel {
			return step(model.Format, symbolic.QuestionMarks, nil), true
		}
		text := f.resultOf(variable).Text
		return text, text != nil
	}
	return nil, false
}

// userOnEdge returns the instruction that takes one of the values which v is a copy of.
func userOnEdge(v ssa.Value, i int) ssa.Instruction {
	if phi, ok := v.(*ssa.Phi); ok {
		return ssautil.EdgeOf(phi, i)
	}
	return v.(ssa.Instruction)
}

// join returns the text where paths meet. What a loop appends to the text itself is repeated.
func (f *finder) join(at slot, v ssa.Value, evaluate func() []symbolic.Text) (symbolic.Text, bool) {
	self := &symbolic.Part{Kind: symbolic.Hole}
	f.texts[at] = symbolic.Text{self}
	var starts, rounds []symbolic.Text
	isRead := true
	for _, option := range evaluate() {
		if option = flattened(option); len(option) > 0 && option[0] == self {
			option = option[1:]
			rounds = append(rounds, option)
		} else {
			starts = append(starts, option)
		}
		isRead = isRead && !option.IsTooLarge() && !option.Has(func(part *symbolic.Part) bool { return part == self })
	}
	text := symbolic.Either(starts...)
	if rounds = slices.DeleteFunc(rounds, func(round symbolic.Text) bool { return len(round) == 0 }); len(rounds) > 0 {
		text = slices.Concat(text, symbolic.Wrap(symbolic.Repeat, rounds...))
	}
	if !isRead || text.IsTooLarge() {
		self.From, f.Parts[self] = f.provenance.Of(v), Site{User: v.(ssa.Instruction)}
		return f.texts[at], true
	}
	*self, f.texts[at] = symbolic.Part{Kind: symbolic.Choice, Options: []symbolic.Text{text}}, text
	return text, true
}

// slice evaluates a slice of strings that is made, or written as a literal.
func (f *finder) slice(v ssa.Value, literal *ssa.Slice) (text symbolic.Text, isRead bool) {
	if ssautil.IsString(v.Type()) || isBytes(v.Type()) {
		return nil, false
	}
	elements, isWritten := ssautil.StoredByIndex(v), false
	if literal != nil {
		array, isArray := literal.X.(*ssa.Alloc)
		if !isArray {
			return nil, false
		}
		_, isWritten = ssautil.LiteralElements(literal)
		elements = append(ssautil.StoredByIndex(array), elements...)
	}
	for _, element := range elements {
		text = append(text, symbolic.Wrap(symbolic.Element, f.text(element, v.(ssa.Instruction)))...)
	}
	if isWritten || len(elements) == 0 && isEmpty(v) {
		return text, true
	}
	return symbolic.Wrap(symbolic.Repeat, text), len(elements) > 0
}

// isEmpty reports whether a slice is made with no length.
func isEmpty(v ssa.Value) bool {
	var length ssa.Value
	switch v := v.(type) {
	case *ssa.MakeSlice:
		length = v.Len
	case *ssa.Slice:
		length = v.High
	}
	c, ok := length.(*ssa.Const)
	return ok && c.Int64() == 0
}

func (f *finder) call(call *ssa.Call) (symbolic.Text, bool) {
	callee, args := ssautil.Callee(call), ssautil.Args(call)
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		if builtin.Name() != "append" || isBytes(call.Type()) {
			return nil, false
		}
		return slices.Concat(f.text(args[0], call), f.text(args[1], call)), true
	}
	if text, isBuilders := f.builder(call); isBuilders {
		return text, true
	}
	op := model.Library(callee)
	object := model.Pick(args, op.Object)
	switch op.Transfer {
	case model.FormatsText:
		return f.format(call, object)
	case model.JoinsList:
		return symbolic.Join(f.text(object, call), f.text(model.Pick(args, op.Value), call)), true
	case model.ReadsBuffer:
		return f.buffer(object, call)
	case model.ReadsFile:
		if files := ssautil.VariableOf(ssautil.Loaded(object)); files != nil && !files.IsField() {
			return symbolic.Text{{Kind: symbolic.Embedded, Constant: files.Pkg().Path(), Options: []symbolic.Text{f.text(model.Pick(args, op.Key), call)}}}, true
		}
	case model.KeepsText: // a change of case would change quoted names, and the ends of a fragment matter
		if text := f.text(object, call); op.Name == "TrimSpace" && sqltext.Command(text.String()) != "" {
			return slices.Concat(text, symbolic.Literal("\n")), true
		}
	case model.RebindsText:
		return symbolic.Wrap(symbolic.Rebound, f.text(object, call)), true
	case model.RepeatsMarkers:
		return f.text(object, call), true
	case model.PrintsNumber:
		return symbolic.Text{{Kind: symbolic.Number}}, true
	default:
	}
	text := f.returned(call).Text
	return f.vouchedFor(text, call), text.Has(isOfSQL) || model.IsBuilder(call.Type()) && text != nil || text != nil && !text.Has(isUnknown)
}

func isUnknown(part *symbolic.Part) bool { return part.Kind == symbolic.Hole }

// vouchedFor places the holes of another package's text at the call.
func (f *finder) vouchedFor(text symbolic.Text, call *ssa.Call) symbolic.Text {
	for part := range text.All() {
		if _, isLocal := f.Parts[part]; !isLocal && part.Kind == symbolic.Hole {
			f.Parts[part] = Site{User: call}
		}
	}
	return text
}

// format evaluates a call that prints its variadic arguments.
func (f *finder) format(call *ssa.Call, template ssa.Value) (text symbolic.Text, isRead bool) {
	format, known := f.text(template, call).Value()
	list := model.Pick(call.Call.Args, model.Last)
	for _, part := range origin.Format(format, list) {
		switch {
		case part.Hole == nil:
			text = append(text, f.constant(part.Constant, Site{call, format, part.Offset})...)
		case part.Verb == "":
			text = append(text, f.text(part.Hole, call)...)
		case part.Verb == "%q":
			text = slices.Concat(text, symbolic.Literal(`"`), symbolic.Text{{Kind: symbolic.Hole}}, symbolic.Literal(`"`))
		case strings.ContainsAny(part.Verb, "sv") || part.Hole == list:
			text = append(text, f.hole(part.Hole, call).WithoutParams()...)
			f.Parts[text[len(text)-1]] = Site{User: call}
		default:
			text = append(text, f.number(part, call)...)
		}
	}
	return text, known
}

// number spells out a constant, as in "$%d".
func (f *finder) number(part origin.Part, call *ssa.Call) symbolic.Text {
	if c, ok := ssautil.Unwrap(part.Hole).(*ssa.Const); ok && part.Verb == "%d" && c.Value != nil && c.Value.Kind() == constant.Int {
		return f.constant(strconv.FormatInt(c.Int64(), 10), Site{User: call})
	}
	return symbolic.Text{{Kind: symbolic.Number}}
}
