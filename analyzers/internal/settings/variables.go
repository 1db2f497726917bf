package settings

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/dsn"
)

// variables holds what a package puts into fields and package-level variables of string or integer type.
type variables struct {
	written  []*types.Var // in source order
	writes   map[*types.Var][]Handover
	defaults map[*types.Var][]string // in tags
}

func newVariables(pass *analysis.Pass) *variables {
	v := &variables{writes: map[*types.Var][]Handover{}, defaults: map[*types.Var][]string{}}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok != token.IMPORT {
				v.noteTags(pass.TypesInfo, decl)
			}
		}
	}
	return v
}

func (v *variables) noteTags(info *types.Info, decl *ast.GenDecl) {
	ast.Inspect(decl, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok && field.Tag != nil && len(field.Names) > 0 {
			tag, _ := strconv.Unquote(field.Tag.Value)
			if variable, ok := info.Defs[field.Names[0]].(*types.Var); ok && dsn.Defaults(tag) != nil {
				v.written, v.defaults[variable] = append(v.written, variable), dsn.Defaults(tag)
			}
		}
		return true
	})
}

func (v *variables) noteWrite(variable *types.Var, instr ssa.Instruction, value ssa.Value) {
	if v.writes[variable] == nil && v.defaults[variable] == nil {
		v.written = append(v.written, variable)
	}
	v.writes[variable] = append(v.writes[variable], Handover{Instr: instr, Value: value})
}

// holdsOneSetting rules out a field that serves many settings:
//
//	host, password := Flag{Default: "localhost"}, Flag{Default: "secret"}
func (v *variables) holdsOneSetting(variable *types.Var) bool {
	var texts []string
	for _, write := range v.writes[variable] {
		if text, _ := ssautil.String(write.Value); dsn.IsPassword(text) {
			texts = append(texts, text)
		}
	}
	return len(slices.Compact(texts)) <= 1
}

// written returns the variable that an instruction sets, and to what; or nil.
func written(instr ssa.Instruction) (*types.Var, ssa.Value) {
	switch instr := instr.(type) {
	case *ssa.Store:
		if isPlain(instr.Val) {
			return variableAt(instr.Addr), instr.Val
		}
	case *ssa.Call:
		if op := model.Library(ssautil.Callee(instr)); op.Transfer == model.DefinesFlag && op.Object != 0 {
			return variableAt(model.Pick(instr.Call.Args, op.Object)), model.Pick(instr.Call.Args, op.Value)
		}
	}
	return nil, nil
}

// read returns the variable that v is the value of, or nil.
func read(v ssa.Value) *types.Var {
	if _, ok := v.(*ssa.Field); ok {
		return variableAt(v)
	}
	return variableAt(ssautil.Loaded(v))
}

// variableAt leaves out the fields of the driver's configs, where a trace starts.
func variableAt(place ssa.Value) *types.Var {
	if field := ssautil.Field(place); field != nil {
		if _, version := model.NameOf(field); version != 0 {
			return nil
		}
	}
	return ssautil.VariableOf(place)
}

// isPlain reports whether v is, or points to, a string or an integer.
func isPlain(v ssa.Value) bool { return is(v.Type(), types.IsString|types.IsInteger) }

func is(t types.Type, info types.BasicInfo) bool { return ssautil.IsBasic(ssautil.Elem(t), info) }
