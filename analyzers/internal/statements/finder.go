package statements

import (
	"cmp"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/provenance"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

// A finder evaluates one package.
type finder struct {
	*openPackage

	provenance *provenance.Package
	summaries  *calls.Summaries[symbolic.Summary] // without results, which few callers need
	variables  func() variables
	hasSQL     func() bool

	sent       map[*ssa.Call][]*symbolic.Statement   // whose rows the call returns
	awaited    map[*ssa.Call][]*symbolic.Reader      // of its rows, in literals that were evaluated before it
	queuers    map[*ssa.Call]map[*ssa.Call]*ssa.Call // by the call that sends a batch, and then the read of a result
	results    map[types.Object]symbolic.Value
	evaluating map[*ssa.Function]bool // for its result
	texts      map[slot]symbolic.Text
	types      map[types.Type]symbolic.Type
}

func newFinder(pkg *openPackage) *finder {
	f := &finder{
		openPackage: pkg, provenance: pkg.pass.ResultOf[provenance.Analyzer].(*provenance.Package),
		variables: sync.OnceValue(pkg.indexVariables), hasSQL: sync.OnceValue(pkg.hasSQLConstant),
		sent: map[*ssa.Call][]*symbolic.Statement{}, awaited: map[*ssa.Call][]*symbolic.Reader{},
		queuers: map[*ssa.Call]map[*ssa.Call]*ssa.Call{}, evaluating: map[*ssa.Function]bool{},
		results: map[types.Object]symbolic.Value{}, texts: map[slot]symbolic.Text{}, types: map[types.Type]symbolic.Type{},
	}
	f.summaries = calls.NewSummaries(pkg.pass, &pkg.Log, calls.Domain[symbolic.Summary]{OfBody: f.summarise})
	return f
}

// maxSummarised bounds the statements and the readers of a summary, which could double with each level of calls.
const maxSummarised = 16

func (f *finder) summarise(fn *ssa.Function) (summary symbolic.Summary) {
	var sends []*symbolic.Statement
	for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
		callee, inner := f.summaryOf(call)
		if len(inner.Sends)+len(inner.Readers) == 0 {
			continue
		}
		at := f.callOf(call, callee)
		at.Route = f.Routes.To(call)
		for _, statement := range inner.Sends {
			sends = append(sends, f.send(call, at.Statement(statement)))
		}
		for _, reader := range at.Readers(inner.Readers) {
			summary.Readers = append(summary.Readers, f.read(reader, at.Outer, callee.Args)...)
		}
	}
	for _, literal := range fn.AnonFuncs {
		inner := f.summaries.OfCallee(calls.Callee{Body: literal})
		if len(inner.Sends)+len(inner.Readers) > 0 && !isCalledByName(literal) {
			own := symbolic.Call{Outer: outerParams(literal), Arg: func(int) symbolic.Value { return symbolic.Value{} }}
			for _, statement := range inner.Sends {
				lifted := own.Statement(statement)
				lifted.Returned, sends = false, append(sends, lifted)
			}
			summary.Readers = append(summary.Readers, slices.DeleteFunc(own.Readers(inner.Readers), func(r *symbolic.Reader) bool { return r.Rows > own.Outer })...)
		}
	}
	f.markReturned(fn)
	summary.Sends = slices.DeleteFunc(sends, func(s *symbolic.Statement) bool { return !s.IsOpen() })
	summary.Sends, summary.Readers = summary.Sends[:min(len(summary.Sends), maxSummarised)], summary.Readers[:min(len(summary.Readers), maxSummarised)]
	return summary
}

// isCalledByName reports whether a literal is run by its own function, whose calls of it then complete its statements.
func isCalledByName(literal *ssa.Function) bool {
	for call := range ssautil.Instructions[ssa.CallInstruction](literal.Parent()) {
		if common := call.Common(); !common.IsInvoke() && ssautil.FuncOf(origin.Sole(common.Value)) == literal {
			return true
		}
	}
	return false
}

func (f *finder) send(call ssa.CallInstruction, statement *symbolic.Statement) *symbolic.Statement {
	if value := call.Value(); value != nil && statement.Returned {
		statement.Readers, f.sent[value] = append(statement.Readers, f.awaited[value]...), append(f.sent[value], statement)
	}
	statement.Returned = false
	f.statements, f.readers = append(f.statements, statement), append(f.readers, statement.Readers...)
	return statement
}

// read gives a reader to the statements whose rows it may have, and returns it as its function's summary has it.
func (f *finder) read(reader *symbolic.Reader, outer int, args []ssa.Value) (summarised []*symbolic.Reader) {
	f.readers = append(f.readers, reader)
	index := reader.Rows - outer - 1
	if reader.Rows != 0 && index < 0 {
		return []*symbolic.Reader{reader}
	}
	if reader.Rows = 0; index >= 0 && index < len(args) {
		trace := origin.From(args[index])
		for source := range trace.Sources() {
			if inner := f.rowsBehind(source); inner != nil {
				trace.Follow(inner)
			} else if param, ok := source.(*ssa.Parameter); ok {
				own := *reader
				own.Rows, summarised = paramNumber(param), append(summarised, &own)
			} else if call, i := ssautil.Producer(source); call != nil && i == 0 {
				call = f.senderOf(call)
				f.awaited[call] = append(f.awaited[call], reader)
				for _, statement := range f.sent[call] {
					statement.Readers = append(statement.Readers, reader)
				}
			}
		}
	}
	if summarised == nil && reader.Dests != nil && reader.Dests.Rest != 0 { // a wrapper of Scan
		return []*symbolic.Reader{reader}
	}
	return summarised
}

// rowsBehind returns the value whose statement gives v its rows: sqlx's own around them, or a prepared statement. It is nil for any other.
func (f *finder) rowsBehind(v ssa.Value) ssa.Value {
	if wrapper := origin.Unwrapped(v); wrapper != v {
		return wrapper
	}
	if call, i := ssautil.Producer(v); call != nil && i == 0 {
		if callee := f.calls.Resolve(call); callee.Op.Obtains != 0 && len(callee.Args) > 0 && model.IsPrepared(callee.Args[0].Type()) {
			return callee.Args[0]
		}
	}
	return nil
}

// markReturned also takes rows that are returned inside an adapter.
func (f *finder) markReturned(fn *ssa.Function) {
	if len(f.sent) == 0 || fn.Signature.Results().Len() == 0 {
		return
	}
	trace := origin.From(slices.Collect(ssautil.Returned(fn, 0))...)
	for source := range trace.Sources() {
		if adapter, ok := cmp.Or(ssautil.Loaded(source), source).(*ssa.Alloc); ok && f.isAdapter(adapter.Type()) {
			trace.Follow(ssautil.StoredIn(adapter)...)
		} else if call, i := ssautil.Producer(source); i == 0 && call != nil && call.Parent() == fn {
			for _, statement := range f.sent[call] {
				statement.Returned = true
			}
		}
	}
}

// isAdapter reports whether a pointer is to a struct that scans the rows in it into no other destinations than it is given.
func (f *finder) isAdapter(pointer types.Type) bool {
	if !ssautil.IsStruct(ssautil.Elem(pointer)) {
		return false
	}
	scan := ssautil.Method(pointer, nil, "Scan")
	return scan == nil || ssautil.IsAbstract(scan) ||
		slices.ContainsFunc(f.summaries.Of(scan).Readers, func(r *symbolic.Reader) bool { return r.Dests != nil && r.Dests.Rest != 0 })
}

// outerParams counts those of the functions around fn. Its own are numbered after them.
func outerParams(fn *ssa.Function) (n int) {
	for outer := fn.Parent(); outer != nil; outer = outer.Parent() {
		n += len(outer.Params)
	}
	return n
}

func paramNumber(param *ssa.Parameter) int {
	return outerParams(param.Parent()) + slices.Index(param.Parent().Params, param) + 1
}

// summaryOf returns what a call runs, and the summary of that.
func (f *finder) summaryOf(call ssa.CallInstruction) (calls.Callee, symbolic.Summary) {
	if _, isBuiltin := call.Common().Value.(*ssa.Builtin); isBuiltin {
		return calls.Callee{}, symbolic.Summary{}
	}
	callee, sig := f.calls.Resolve(call), call.Common().Signature()
	takesAny := sig.Variadic() && ssautil.IsAny(ssautil.SliceElem(sig.Params().At(sig.Params().Len()-1).Type()))
	summary := f.summaryOfCallee(callee)
	switch {
	case len(summary.Sends)+len(summary.Readers) > 0 && (callee.Op.Verb != 0 || callee.Func == nil || callee.Func.Name() != "Scan"):
	case callee.Func == nil && callee.Body == nil:
		if param, ok := origin.Sole(call.Common().Value).(*ssa.Parameter); ok && len(callee.Args) > 0 && mayBeRows(callee.Args[0].Type()) {
			callee.Args = []ssa.Value{callee.Args[0], param}
			summary = summaryOfExchange(model.Exchange{Rows: model.First, Reader: model.Last}, 0, 2)
		}
	case !takesAny || sig.Results().Len() == 0: // a logger returns nothing
	case callee.Func != nil && callee.Func.Name() == "Scan" && len(callee.Args) == 2:
		summary.Readers = slices.Concat(summary.Readers, summaryOfExchange(model.ScanExchange, 0, 2).Readers)
		fallthrough
	default:
		if call.Common().IsInvoke() && ssautil.IsAbstract(callee.Func) && calls.IsPort(callee.Args[0].Type()) {
			summary.Sends = []*symbolic.Statement{portStatement(calls.ValueHolder(callee.Args[0]), callee.Func.Name(), len(callee.Args))}
		}
	}
	return callee, summary
}

func mayBeRows(t types.Type) bool { return ssautil.Method(t, nil, "Scan") != nil }

func (f *finder) summaryOfCallee(callee calls.Callee) symbolic.Summary {
	exchange, version := model.ExchangeOf(callee.Func, cmp.Or(f.calls.Declarations.Op(callee.Func), callee.Op))
	if exchange == (model.Exchange{}) {
		if callee.Func != nil && (callee.Func.Pkg() == nil || model.IsStandardPath(callee.Func.Pkg().Path())) {
			return symbolic.Summary{}
		}
		return f.summaries.OfCallee(callee)
	}
	if ssautil.IsAbstract(callee.Func) && exchange.Args == model.Last && callee.Op.Verb != 0 && version != model.Std { // the user's interface may order the arguments in its own way
		exchange.SQL = model.Arg(slices.IndexFunc(callee.Args, func(v ssa.Value) bool { return ssautil.IsString(v.Type()) }) + 1)
	}
	summary := summaryOfExchange(exchange, version, max(len(callee.Args), 1))
	if version == model.Std && len(summary.Sends) > 0 && len(callee.Args) > 0 && ssautil.IsAbstract(callee.Func) {
		summary.Sends[0].Via = &symbolic.Port{Holder: calls.ValueHolder(callee.Args[0]), Method: callee.Func.Name(), Args: make([]symbolic.Value, len(callee.Args))}
	}
	return summary
}

// callOf evaluates an argument only when a summary asks for it.
func (f *finder) callOf(call ssa.CallInstruction, callee calls.Callee) symbolic.Call {
	values := map[int]symbolic.Value{}
	at := symbolic.Call{Arg: func(i int) symbolic.Value {
		if _, known := values[i]; !known && i < len(callee.Args) {
			values[i] = f.value(callee.Args[i], call)
		}
		return values[i]
	}}
	if callee.Body != nil {
		at.Outer = outerParams(callee.Body)
	}
	at.TypeArg = f.typeArguments(call.Common().StaticCallee())
	return at
}

// typeArguments returns nil for a literal, which shares the type parameters of the function around it.
func (f *finder) typeArguments(fn *ssa.Function) func(int) symbolic.Type {
	if fn != nil && fn.Parent() != nil {
		return nil
	}
	return func(i int) symbolic.Type {
		if fn == nil || i >= len(fn.TypeArgs()) {
			return symbolic.Type{}
		}
		return f.typeOf(fn.TypeArgs()[i])
	}
}
