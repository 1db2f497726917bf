package pools

import (
	"fmt"
	"go/token"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// IsSameAs reports whether a pool is surely made from the same settings as an earlier one of its function.
func (t *Target) IsSameAs(earlier *Target) bool {
	first, second := earlier.create.Instr, t.create.Instr
	changes := func(instr ssa.Instruction) bool {
		return instr != first && instr != second && ssautil.Between(first, instr, second)
	}
	if t.writes.Any(changes) || t.inputs.Any(func(v ssa.Value) bool {
		return ssautil.Elem(v.Type()) != v.Type() && v.Referrers() != nil && slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
			setter, ok := use.(*ssa.Call)
			return ok && setter.Call.Signature().Results().Len() == 0 && changes(setter)
		})
	}) {
		return false
	}
	same := func(formula func(*Target) string) bool { return formula(t) != "" && formula(t) == formula(earlier) }
	return same((*Target).dsn) || same(func(t *Target) string {
		call, _ := t.create.Instr.(*ssa.Call)
		return t.callFormula(call, maxFormula)
	})
}

var parameter = regexp.MustCompile(`\$\d+`)

// dsn returns a formula for the connection string, if the pool is made from that alone; else "".
func (t *Target) dsn() string {
	call, ok := t.create.Instr.(*ssa.Call)
	switch {
	case !ok || call.Call.StaticCallee() == nil || ssautil.Callee(call) == nil:
		return ""
	case t.create.InCallee:
		return parameter.ReplaceAllStringFunc(t.create.DSN, func(name string) string {
			if i, _ := strconv.Atoi(name[1:]); i < len(t.args) {
				return t.formula(t.args[i], maxFormula)
			}
			return t.formula(call, 0)
		})
	}
	given := model.Pick(t.args, model.Lookup(ssautil.Callee(call)).Config)
	if parse, _ := ssautil.Producer(given); parse != nil && model.Lookup(ssautil.Callee(parse)).Verb == model.ParseConfig && len(*given.Referrers()) == 1 {
		given = parse.Call.Args[0]
	}
	if given == nil || !ssautil.IsString(given.Type()) {
		return ""
	}
	return t.formula(given, maxFormula)
}

const (
	maxFormula = 5   // in depth
	unknown    = "%" // begins the name of a value that means nothing to another function
)

// formula spells a value so that equal spellings are equal values, if nothing is written in between.
func (t *Target) formula(v ssa.Value, depth int) string {
	if sole := origin.Sole(v); sole != nil {
		v = sole
	}
	own := fmt.Sprint(unknown, v.Parent(), v.Name())
	if depth--; depth < 0 {
		return own
	}
	switch v := v.(type) {
	case *ssa.Const:
		digest := fnv.New32a() // a fact must not hold a password
		if v.Value != nil {
			digest.Write([]byte(v.Value.ExactString()))
		}
		return fmt.Sprint(digest.Sum32())
	case *ssa.Global:
		return v.String()
	case *ssa.Parameter:
		if v.Parent() == t.f.Decl {
			return fmt.Sprint("$", slices.Index(v.Parent().Params, v))
		}
	case *ssa.Alloc:
		if writes := writesTo(v); len(writes) == 1 {
			if store, ok := writes[0].(*ssa.Store); ok && store.Addr == ssa.Value(v) {
				return t.formula(store.Val, depth)
			}
		}
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return t.formula(v.X, depth+1)
		}
	case *ssa.FieldAddr, *ssa.Field:
		if field := ssautil.Field(v); field != nil {
			return t.formula(*v.(ssa.Instruction).Operands(nil)[0], depth) + "." + field.Name()
		}
	case *ssa.Call:
		if formula := t.callFormula(v, depth); formula != "" && ssautil.IsString(v.Type()) { // os.Getenv, or a config's getter
			return formula
		}
	}
	return own
}

// callFormula spells a call of a declared function, contexts aside; "" for any other.
func (t *Target) callFormula(call *ssa.Call, depth int) string {
	if call == nil || ssautil.Callee(call) == nil {
		return ""
	}
	var args []string
	for _, arg := range ssautil.Spread(ssautil.Args(call)) {
		if !model.IsContext(arg.Type()) {
			args = append(args, t.formula(arg, depth))
		}
	}
	return ssautil.Callee(call).FullName() + "(" + strings.Join(args, ",") + ")"
}
