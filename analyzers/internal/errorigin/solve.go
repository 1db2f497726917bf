package errorigin

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/pgxcall"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A flow says where the error of a function, interface method or package-level variable comes from.
type flow struct {
	Origin Origin
	// Params marks, by position in [ssautil.Args], the errors that it passes on and the funcs whose errors it does.
	Params uint64
	Alias  Target // of a variable that is another name for a sentinel
}

func (*flow) AFact()           {}
func (f *flow) String() string { return fmt.Sprintf("error %+v", *f) }

// A node is a flow being worked out. It only grows, so the result does not depend on the order.
type node struct {
	flow
	obj     types.Object
	readers []*node
	queued  bool
}

type solver struct {
	pass     *analysis.Pass
	built    *bodies.Package
	calls    *pgxcall.Package
	failures *incomplete.Log

	nodes   map[types.Object]*node
	order   []*node // callees before their callers
	queue   []*node
	current *node

	assigned map[types.Object][]ssa.Value          // to each package-level variable
	callers  map[*types.Func][]ssa.CallInstruction // of the functions that take an error
	concrete map[string][]*types.Selection         // the methods of the package's own types, by name
	mentions map[string]int                        // of each unexported function name
}

func newSolver(pass *analysis.Pass, built *bodies.Package, failures *incomplete.Log) *solver {
	s := &solver{
		pass: pass, built: built, failures: failures, calls: pass.ResultOf[pgxcall.Analyzer].(*pgxcall.Package),
		nodes: map[types.Object]*node{}, assigned: map[types.Object][]ssa.Value{}, callers: map[*types.Func][]ssa.CallInstruction{},
		concrete: map[string][]*types.Selection{},
	}
	for _, fn := range built.Funcs {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			s.index(instr)
		}
	}
	return s
}

func (s *solver) index(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		if global, ok := instr.Addr.(*ssa.Global); ok && ssautil.IsError(instr.Val.Type()) {
			s.assigned[global.Object()] = append(s.assigned[global.Object()], instr.Val)
		}
	case ssa.CallInstruction:
		if callee := ssautil.Callee(instr); callee != nil && callee.Pkg() == s.pass.Pkg && slices.ContainsFunc(instr.Common().Args, isError) {
			s.callers[callee] = append(s.callers[callee], instr)
		}
	}
}

func isError(v ssa.Value) bool { return ssautil.IsError(v.Type()) }

// solve works out every flow of the package.
func (s *solver) solve() {
	var abstract []types.Object
	scope := s.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || strings.HasSuffix(s.pass.Fset.File(declared.Pos()).Name(), "_test.go") {
			continue
		}
		if methods, ok := declared.Type().Underlying().(*types.Interface); ok {
			for method := range methods.ExplicitMethods() {
				abstract = append(abstract, method)
			}
		} else if named, ok := declared.Type().(*types.Named); ok && named.TypeParams() == nil {
			for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
				s.concrete[method.Obj().Id()] = append(s.concrete[method.Obj().Id()], method)
			}
		}
	}
	for _, fn := range s.built.Decls {
		if obj := ssautil.Declared(fn); obj != nil {
			s.flowOf(obj)
		}
	}
	for _, name := range scope.Names() {
		if obj := scope.Lookup(name); s.assigned[obj] != nil {
			s.flowOf(obj)
		}
	}
	for _, method := range abstract {
		s.flowOf(method)
	}
	s.settle()

	// An interface is taken at its own package's word only if that reaches a
	// database. Otherwise the real implementation must be elsewhere.
	for _, n := range s.order {
		if isAbstract(n.obj) && !n.Origin.Has(Pgx|SQL) {
			s.grow(n, flow{Origin: Unknown})
		}
	}
	s.settle()
}

func (s *solver) settle() {
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		s.queue[0].queued = false
		s.update(s.queue[0])
	}
}

func (s *solver) export() {
	for _, n := range s.order {
		if n.obj.Exported() && n.flow != assumed(n.obj) {
			s.pass.ExportObjectFact(n.obj, &n.flow)
		}
	}
}

// flowOf returns what is known of obj so far, and has the node being worked out follow its growth.
func (s *solver) flowOf(obj types.Object) flow {
	if fn, ok := obj.(*types.Func); ok && errorResult(fn.Signature()) < 0 {
		return flow{Origin: Unknown}
	}
	if obj.Pkg() != s.pass.Pkg {
		var fact flow
		if obj.Pkg() != nil && s.pass.ImportObjectFact(obj, &fact) {
			return fact
		}
		return assumed(obj)
	}
	n := s.nodes[obj]
	if n == nil {
		n = &node{obj: obj}
		s.nodes[obj] = n
		s.update(n)
		s.order = append(s.order, n)
	}
	if s.current != nil && (len(n.readers) == 0 || n.readers[len(n.readers)-1] != s.current) {
		n.readers = append(n.readers, s.current)
	}
	return n.flow
}

func (s *solver) update(n *node) {
	outer := s.current
	s.current = n
	found := flow{Origin: Unknown}
	s.failures.Guard(n.obj.Pos(), func() { found = s.evaluate(n.obj) })
	s.current = outer
	s.grow(n, found)
}

func (s *solver) grow(n *node, by flow) {
	grown := flow{n.Origin | by.Origin, n.Params | by.Params, n.Alias | by.Alias}
	if grown == n.flow {
		return
	}
	n.flow = grown
	for _, reader := range n.readers {
		if !reader.queued {
			reader.queued = true
			s.queue = append(s.queue, reader)
		}
	}
	n.readers = nil // each signs up again
}

func (s *solver) evaluate(obj types.Object) flow {
	t := s.newTrace()
	switch obj := obj.(type) {
	case *types.Var:
		values := s.assigned[obj]
		for _, value := range values {
			t.push(value, same)
		}
		found := flow{Origin: t.run().Origin}
		if len(values) == 1 {
			found.Alias = s.sentinel(values[0])
		}
		return found
	case *types.Func:
		if isAbstract(obj) {
			return s.implementations(obj)
		}
		if t.root = ssautil.Body(s.built.Decls[0], obj); t.root != nil {
			t.results(t.root, same)
			return t.run()
		}
	}
	return flow{Origin: Unknown}
}

// implementations joins the flows of an interface method's implementations in its own package.
func (s *solver) implementations(method *types.Func) flow {
	var joined flow
	wanted := method.Signature().Recv().Type().Underlying().(*types.Interface)
	for _, candidate := range s.concrete[method.Id()] {
		if types.Implements(candidate.Recv(), wanted) {
			f := s.flowOfCallee(candidate.Obj().(*types.Func).Origin())
			joined.Origin, joined.Params = joined.Origin|f.Origin, joined.Params|f.Params
		}
	}
	return joined
}

func isAbstract(obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	return ok && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type())
}

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// errorResult is [ssautil.ErrorIndex] for any type that implements error.
func errorResult(sig *types.Signature) int {
	last := sig.Results().Len() - 1
	if last < 0 || !types.Implements(sig.Results().At(last).Type(), errorInterface) {
		return -1
	}
	return last
}
