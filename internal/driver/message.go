package driver

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"
)

// hidden stands in a compiler's message for what may be a password.
const hidden = "..."

var (
	// quoted runs from the first quote to the last, since go/constant cuts a long string short and leaves it open.
	quoted = regexp.MustCompile("(?s)[\"`].*(?:[\"`]|\\.\\.\\.)")
	// number leaves out a single digit, which is how messages count, and the digits in a name, path or position.
	number = regexp.MustCompile(`(^|[\s(\[{,+*])-?\.?\d[\w.+-]+`)
	// strayLiteral is a name, number or rune that the parser did not expect.
	strayLiteral = regexp.MustCompile(`found ([\pL\d_]+|'\w.*')$`)
)

// withoutLiterals words a compiler's message. In code that does not compile, any string but an import's
// path may be a password, and so may a number or a stray word: its quotes may have been forgotten.
func (u *unit) withoutLiterals(message string) string {
	message = quoted.ReplaceAllStringFunc(message, func(text string) string {
		if u.importAt(strings.Trim(text, `"`)) != nil {
			return text
		}
		return `"` + hidden + `"`
	})
	message = strayLiteral.ReplaceAllStringFunc(message, func(text string) string {
		if word := strings.Trim(strings.TrimPrefix(text, "found "), "'"); word == "newline" || word == token.EOF.String() || token.IsKeyword(word) {
			return text
		}
		return "found " + hidden
	})
	return number.ReplaceAllString(message, "${1}"+hidden)
}

// withoutBareWord hides an undefined name that stands where a string could. The path leads from the error to its file.
func withoutBareWord(message string, info *types.Info, path []ast.Node) string {
	name, ok := path[0].(*ast.Ident)
	if !ok || !strings.HasPrefix(message, "undefined: "+name.Name) {
		return message
	}
	for i, parent := range path[1:] {
		switch parent.(type) {
		case *ast.ParenExpr, *ast.BinaryExpr, *ast.UnaryExpr:
		default:
			if takesText(info, parent, path[i]) {
				return "undefined: " + hidden
			}
			return message
		}
	}
	return message
}

// takesText reports whether a node may keep or pass on its operand as a string.
func takesText(info *types.Info, parent, operand ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return assignsText(info, parent.Lhs, parent.Rhs, operand)
	case *ast.ValueSpec:
		return assignsText(info, parent.Names, parent.Values, operand)
	case *ast.CallExpr:
		signature, known := info.TypeOf(parent.Fun).(*types.Signature)
		for i, arg := range parent.Args {
			if arg == operand {
				return !known || i >= signature.Params().Len() || mayBeText(signature.Params().At(i).Type())
			}
		}
	case *ast.KeyValueExpr:
		key, _ := parent.Key.(*ast.Ident)
		field, isField := info.Uses[key].(*types.Var)
		return operand == parent.Value && (!isField || !field.IsField() || mayBeText(field.Type()))
	case *ast.CompositeLit:
		return operand != parent.Type
	case *ast.ReturnStmt, *ast.SendStmt:
		return true
	}
	return false
}

func assignsText[E ast.Expr](info *types.Info, targets []E, values []ast.Expr, operand ast.Node) bool {
	for i, value := range values[:min(len(values), len(targets))] {
		if value == operand {
			return types.ExprString(targets[i]) != "_" && mayBeText(info.TypeOf(targets[i]))
		}
	}
	return false
}

// mayBeText is true of a type that is not known, and of a list such as a variadic parameter.
func mayBeText(typ types.Type) bool {
	if typ == nil {
		return true
	}
	if list, ok := typ.Underlying().(*types.Slice); ok {
		typ = list.Elem()
	}
	switch under := typ.Underlying().(type) {
	case *types.Basic:
		return under.Info()&types.IsString != 0 || under.Kind() == types.Byte || under.Kind() == types.Invalid
	case *types.Interface:
		return under.NumMethods() == 0
	}
	return false
}
