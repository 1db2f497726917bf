package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// unnamed is PostgreSQL's name for a column that has none.
const unnamed = "?column?"

var boolean = schema.Builtin("bool")

func computed(t schema.Type) Column { return Column{Name: unnamed, Type: t, isDefault: true} }

func (r *resolver) expressions(in *scope, exprs ...*ast.Node) (columns []Column) {
	for _, expr := range exprs {
		if expr != nil {
			columns = append(columns, r.expression(expr, in))
		}
	}
	return columns
}

// expression returns the column that an expression would be in a select list.
func (r *resolver) expression(expr *ast.Node, in *scope) Column {
	switch node := expr.GetNode().(type) {
	case nil:
		return computed(schema.Type{})
	case *ast.Node_ColumnRef:
		return r.withNull(r.columnRef(node.ColumnRef, in))
	case *ast.Node_ParamRef, *ast.Node_AConst:
		return computed(schema.Type{})
	case *ast.Node_TypeCast:
		return r.cast(node.TypeCast, in)
	case *ast.Node_FuncCall:
		column, _ := r.call(node.FuncCall, in)
		return column
	case *ast.Node_AExpr:
		return r.operation(node.AExpr, in)
	case *ast.Node_BoolExpr:
		r.expressions(in, node.BoolExpr.Args...)
		return computed(boolean)
	case *ast.Node_NullTest:
		r.expression(node.NullTest.Arg, in)
		return computed(boolean)
	case *ast.Node_BooleanTest:
		r.expression(node.BooleanTest.Arg, in)
		return computed(boolean)
	case *ast.Node_CoalesceExpr:
		return Column{Name: "coalesce", Type: r.commonType(node.CoalesceExpr.Args, in)}
	case *ast.Node_SubLink:
		return r.subquery(node.SubLink, 1, in)
	case *ast.Node_CaseExpr:
		r.expressions(in, append([]*ast.Node{node.CaseExpr.Arg}, node.CaseExpr.Args...)...)
		return nameOr(r.expression(node.CaseExpr.Defresult, in), "case")
	case *ast.Node_CollateClause:
		return r.expression(node.CollateClause.Arg, in)
	case *ast.Node_AArrayExpr:
		return Column{Name: "array", Type: r.arrayType(node.AArrayExpr.Elements, in)}
	case *ast.Node_AIndirection:
		return r.indirection(node.AIndirection, in)
	}
	syntax.Inspect(expr, func(below *ast.Node) bool {
		if below != expr {
			r.expression(below, in)
		}
		return below == expr
	})
	return Column{Name: keywordOf(expr)}
}

// keywordOf returns the name of the column that a special form gives, or "".
func keywordOf(expr *ast.Node) string {
	switch node := expr.GetNode().(type) {
	case *ast.Node_RowExpr:
		return "row"
	case *ast.Node_GroupingFunc:
		return "grouping"
	case *ast.Node_MinMaxExpr:
		return strings.ToLower(strings.TrimPrefix(node.MinMaxExpr.Op.String(), "IS_"))
	case *ast.Node_SqlvalueFunction:
		return strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(node.SqlvalueFunction.Op.String(), "SVFOP_"), "_N"))
	}
	return ""
}

// indirection resolves subscripts and fields. The last field names it.
func (r *resolver) indirection(path *ast.A_Indirection, in *scope) Column {
	operand := r.expression(path.Arg, in)
	column := Column{Name: operand.Name, isDefault: operand.isDefault}
	for _, step := range path.Indirection {
		if field := step.GetString_(); field != nil {
			column = Column{Name: field.Sval}
		}
		r.expressions(in, step.GetAIndices().GetLidx(), step.GetAIndices().GetUidx())
	}
	return column
}

// nameOr returns a column with the name of an operand, or else with a default.
func nameOr(operand Column, name string) Column {
	if operand.isDefault {
		return Column{Name: name, isDefault: true}
	}
	return Column{Name: operand.Name}
}

// TypeOf returns the type that a column or a cast is declared with.
func TypeOf(name *ast.TypeName, s *schema.Schema) schema.Type {
	_, bare := syntax.Qualified(name.GetNames())
	t := s.TypeNamed(bare)
	if len(name.GetArrayBounds()) > 0 {
		t.Array, t.OfOwn = true, t != schema.Builtin(bare)
	}
	return t
}

func (r *resolver) cast(cast *ast.TypeCast, in *scope) Column {
	if cast.Location < 0 { // as in INTERVAL $1
		r.checkNoParam(cast.Arg, "a type's name can be followed only by a constant; cast the parameter with ::")
	}
	operand := r.expression(cast.Arg, in)
	_, name := syntax.Qualified(cast.TypeName.Names)
	column := nameOr(operand, name)
	column.Type, column.Null = TypeOf(cast.TypeName, r.schema), operand.Null
	return column
}

// commonType returns the type of several expressions, if that is the same for all that are not constants.
func (r *resolver) commonType(exprs []*ast.Node, in *scope) schema.Type {
	var types []schema.Type
	for i, c := range r.expressions(in, exprs...) {
		if exprs[i].GetAConst() == nil {
			types = append(types, c.Type)
		}
	}
	// A constant such as 0.5 may widen a number.
	if types = slices.Compact(types); len(types) != 1 || types[0].Family == schema.Number && slices.ContainsFunc(exprs, isFraction) {
		return schema.Type{}
	}
	return types[0]
}

func (r *resolver) arrayType(elements []*ast.Node, in *scope) schema.Type {
	r.expressions(in, elements...)
	if len(elements) == 0 || slices.ContainsFunc(elements, func(element *ast.Node) bool { return element.GetAConst().GetSval() == nil }) {
		return schema.Type{} // a column may be of a domain, and then the array is too
	}
	t := schema.Builtin("text")
	t.Array = true
	return t
}

func isFraction(expr *ast.Node) bool { return expr.GetAConst().GetFval() != nil }

func (r *resolver) operation(op *ast.A_Expr, in *scope) Column {
	left := r.expression(op.Lexpr, in)
	if link := op.Rexpr.GetSubLink(); link != nil && op.Lexpr.GetRowExpr() != nil { // a row may be compared with a subquery's
		r.subquery(link, r.widthOf(op.Lexpr), in)
		return computed(schema.Type{})
	}
	right := r.expression(op.Rexpr, in)
	r.checkRows(op)
	_, operator := syntax.Qualified(op.Name)
	switch {
	case op.Kind == ast.A_Expr_Kind_AEXPR_NULLIF:
		return Column{Name: "nullif"}
	case op.Kind != ast.A_Expr_Kind_AEXPR_OP, slices.Contains([]string{"<", ">", "<=", ">=", "<>"}, operator):
		return computed(boolean)
	case operator == "=":
		r.bind(op.Rexpr, op.Lexpr.GetColumnRef() != nil, Binding{Column: left.Name})
		r.bind(op.Lexpr, op.Rexpr.GetColumnRef() != nil, Binding{Column: right.Name})
		return computed(boolean)
	case slices.Contains([]string{"+", "-", "*", "/"}, operator):
		return Column{Name: unnamed, isDefault: true, Null: either(left.Null, right.Null)}
	}
	return computed(schema.Type{})
}

// bind records that a value goes with a column, if it is a parameter.
func (r *resolver) bind(value *ast.Node, isColumn bool, b Binding) {
	if param := cmp.Or(value.GetTypeCast().GetArg(), value).GetParamRef(); param != nil && isColumn {
		b.At = int(param.Location)
		r.Bindings = append(r.Bindings, b)
	}
}

// subquery checks that it has as many columns as its place takes.
func (r *resolver) subquery(link *ast.SubLink, width int, in *scope) Column {
	r.expression(link.Testexpr, in)
	row := r.query(link.Subselect, in)
	switch {
	case link.SubLinkType == ast.SubLinkType_EXISTS_SUBLINK:
		return Column{Name: "exists", Type: boolean}
	case link.Testexpr != nil:
		r.checkWidth(link, row, r.widthOf(link.Testexpr))
		return computed(boolean)
	}
	r.checkWidth(link, row, width)
	switch {
	case link.SubLinkType == ast.SubLinkType_ARRAY_SUBLINK:
		return Column{Name: "array"}
	case row.Open || len(row.Columns) != 1:
		return Column{}
	}
	only := row.Columns[0]
	if only.Null.Reason != OfNoRows {
		only.Null = Null{}
	}
	return Column{Name: only.Name, Type: only.Type, Null: only.Null}
}
