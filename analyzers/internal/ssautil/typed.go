package ssautil

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

// ConstantText is [String] for an expression.
func ConstantText(info *types.Info, expr ast.Expr) (string, bool) {
	if value := info.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

// Params returns a function's parameters in the order of [Args], a receiver first.
func Params(sig *types.Signature) []*types.Var {
	var params []*types.Var
	if sig.Recv() != nil {
		params = append(params, sig.Recv())
	}
	return slices.AppendSeq(params, sig.Params().Variables())
}
