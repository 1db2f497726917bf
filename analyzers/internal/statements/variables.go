package statements

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

// variables holds what may change each of a package's globals and fields that is a sequence. Tests do not count.
type variables map[*types.Var][]ssa.Instruction

func (p *openPackage) indexVariables() variables {
	all := variables{}
	var operands []*ssa.Value
	for _, fn := range p.calls.Funcs {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			if load, ok := instr.(*ssa.UnOp); ok && load.Op == token.MUL {
				continue
			}
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if _, isValue := (*operand).(*ssa.Field); !isValue {
					if variable := ssautil.VariableOf(*operand); variable != nil && isSequence(variable.Type()) && (p.files.InTest(variable.Pos()) || !p.files.InTest(instr.Pos())) {
						all[variable] = append(all[variable], instr)
					}
				}
			}
		}
	}
	return all
}

// variableText evaluates a variable that gets its value where it is declared, or a field that gets it in one literal; nil for any other.
func (f *finder) variableText(variable *types.Var) symbolic.Text {
	changes := f.variables()[variable]
	if len(changes) == 0 && !variable.IsField() {
		return f.embedded(variable)
	}
	store, ok := model.Pick(changes, model.First).(*ssa.Store)
	if !ok || len(changes) > 1 || ssautil.VariableOf(store.Addr) != variable || f.calls.Damaged {
		return nil
	}
	isDeclaration := store.Parent().Synthetic != "" && ssautil.IsInit(store.Parent())
	if field, isField := store.Addr.(*ssa.FieldAddr); isField {
		literal, _ := field.X.(*ssa.Alloc)
		_, isGlobal := field.X.(*ssa.Global)
		isDeclaration = isDeclaration && isGlobal && ssautil.TypeName(field.X.Type()) == nil || !variable.Exported() && (literal != nil && literal.Comment == "complit" || isDeclaration)
	}
	if !isDeclaration {
		return nil
	}
	if text := f.text(store.Val, store); !text.Has(symbolic.IsParameter) {
		return text
	}
	return nil
}

// embedded returns the file that a //go:embed line gives a variable, or nil.
func (f *finder) embedded(variable *types.Var) symbolic.Text {
	file := f.files.At(variable.Pos())
	if file == nil {
		return nil
	}
	for _, node := range source.Enclosing(file.File, variable.Pos()) {
		var doc *ast.CommentGroup
		switch node := node.(type) {
		case *ast.ValueSpec:
			doc = node.Doc
		case *ast.GenDecl:
			doc = node.Doc
		}
		for _, comment := range cmp.Or(doc, new(ast.CommentGroup)).List {
			if name, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok {
				return symbolic.Text{{Kind: symbolic.Embedded, Constant: f.pass.Pkg.Path(), Options: []symbolic.Text{symbolic.Literal(strings.Trim(name, " \t\r\"`"))}}}
			}
		}
	}
	return nil
}
