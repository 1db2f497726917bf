package main

import (
	"fmt"
	"go/ast"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
)

// removal returns the edits that take the call out, keep its operands in use,
// and leave the lines below where they are:
//
//	defer tx.Rollback(ctx)  becomes  _ = tx; _ = ctx; _ = 0
//	return rows.Err()       becomes  _ = rows; return error(nil)
func (s site) removal() ([]analysis.TextEdit, error) {
	file := s.pass.Fset.File(s.call.Pos())
	content, err := os.ReadFile(file.Name())
	if err != nil {
		return nil, err
	}
	text := func(node ast.Node) string { return string(content[file.Offset(node.Pos()):file.Offset(node.End())]) }

	stmt := s.at
	for !slices.Contains([]edge.Kind{edge.BlockStmt_List, edge.CaseClause_Body, edge.CommClause_Body}, stmt.ParentEdgeKind()) {
		stmt = stmt.Parent()
	}
	var uses strings.Builder
	for _, operand := range append([]ast.Expr{s.subject()}, s.call.Args...) {
		id, _ := operand.(*ast.Ident)
		// Neither nil nor a variable that the statement itself declares can stand before it.
		if obj := s.pass.TypesInfo.Uses[id]; obj == nil || obj.Pos().IsValid() && (obj.Pos() < stmt.Node().Pos() || obj.Pos() > stmt.Node().End()) {
			fmt.Fprintf(&uses, "_ = %s; ", text(operand))
		}
	}

	removed, replacement := s.at.Node(), "error(%snil)"
	if slices.Contains([]edge.Kind{edge.ExprStmt_X, edge.DeferStmt_Call, edge.GoStmt_Call}, s.at.ParentEdgeKind()) {
		removed, replacement = s.at.Parent().Node(), "_ = %s0"
	}
	lineBreaks := strings.Repeat("\n", strings.Count(text(removed), "\n")-strings.Count(uses.String(), "\n"))
	return []analysis.TextEdit{
		{Pos: stmt.Node().Pos(), End: stmt.Node().Pos(), NewText: []byte(uses.String())},
		{Pos: removed.Pos(), End: removed.End(), NewText: fmt.Appendf(nil, replacement, lineBreaks)},
	}, nil
}
