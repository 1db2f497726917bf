package resolve

import (
	"cmp"
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// unnamed is PostgreSQL's name for a column that has none.
const unnamed = "?column?"

var boolean = schema.Builtin("bool")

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
		return Column{}
	case *ast.Node_ColumnRef:
		return r.withNull(r.columnRef(node.ColumnRef, in))
	case *ast.Node_ParamRef, *ast.Node_AConst:
		return Column{Name: unnamed}
	case *ast.Node_TypeCast:
		return r.cast(node.TypeCast, in)
	case *ast.Node_FuncCall:
		return r.call(node.FuncCall, in)
	case *ast.Node_AExpr:
		return r.operation(node.AExpr, in)
	case *ast.Node_BoolExpr:
		r.expressions(in, node.BoolExpr.Args...)
		return Column{Name: unnamed, Type: boolean}
	case *ast.Node_NullTest:
		r.expression(node.NullTest.Arg, in)
		return Column{Name: unnamed, Type: boolean}
	case *ast.Node_CoalesceExpr:
		return Column{Name: "coalesce", Type: r.commonType(node.CoalesceExpr.Args, in)}
	case *ast.Node_SubLink:
		return r.subquery(node.SubLink, in)
	}
	syntax.Inspect(expr, func(below *ast.Node) bool {
		if below != expr {
			r.expression(below, in)
		}
		return below == expr
	})
	return Column{}
}

// TypeOf returns the type that a column or a cast is declared with.
func TypeOf(name *ast.TypeName, s *schema.Schema) schema.Type {
	_, bare := syntax.Qualified(name.GetNames())
	t := s.TypeNamed(bare)
	t.Array = t.Array || len(name.GetArrayBounds()) > 0
	return t
}

func (r *resolver) cast(cast *ast.TypeCast, in *scope) Column {
	if param := cast.Arg.GetParamRef(); param != nil && cast.Location < 0 { // the parser takes INTERVAL $1; the server does not
		r.fault(NotPrepared, param.Location, "a type's name can be followed only by a constant; cast the parameter with ::")
	}
	operand := r.expression(cast.Arg, in)
	column := Column{Name: operand.Name, Type: TypeOf(cast.TypeName, r.schema), Null: operand.Null}
	if operand.Name == unnamed || cast.Arg.GetTypeCast() != nil && cast.Arg.GetTypeCast().Arg.GetColumnRef() == nil {
		column.Name = "" // some type's name
	}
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

func isFraction(expr *ast.Node) bool { return expr.GetAConst().GetFval() != nil }

func (r *resolver) operation(op *ast.A_Expr, in *scope) Column {
	left, right := r.expression(op.Lexpr, in), r.expression(op.Rexpr, in)
	_, operator := syntax.Qualified(op.Name)
	switch {
	case op.Kind == ast.A_Expr_Kind_AEXPR_NULLIF:
		return Column{Name: "nullif"}
	case op.Kind != ast.A_Expr_Kind_AEXPR_OP, slices.Contains([]string{"<", ">", "<=", ">=", "<>"}, operator):
		return Column{Name: unnamed, Type: boolean}
	case operator == "=":
		r.bind(op.Rexpr, op.Lexpr.GetColumnRef() != nil, Binding{Column: left.Name})
		r.bind(op.Lexpr, op.Rexpr.GetColumnRef() != nil, Binding{Column: right.Name})
		return Column{Name: unnamed, Type: boolean}
	case slices.Contains([]string{"+", "-", "*", "/"}, operator):
		return Column{Name: unnamed, Null: either(left.Null, right.Null)}
	}
	return Column{Name: unnamed}
}

// bind records that a value goes with a column, if it is a parameter.
func (r *resolver) bind(value *ast.Node, isColumn bool, b Binding) {
	if param := cmp.Or(value.GetTypeCast().GetArg(), value).GetParamRef(); param != nil && isColumn {
		b.At = int(param.Location)
		r.Bindings = append(r.Bindings, b)
	}
}

func (r *resolver) subquery(link *ast.SubLink, in *scope) Column {
	r.expression(link.Testexpr, in)
	row := r.query(link.Subselect, in)
	switch {
	case link.SubLinkType == ast.SubLinkType_EXISTS_SUBLINK:
		return Column{Name: "exists", Type: boolean}
	case link.SubLinkType != ast.SubLinkType_EXPR_SUBLINK || row.Open || len(row.Columns) != 1:
		return Column{}
	}
	only := row.Columns[0]
	if only.Null.Reason != OfNoRows {
		only.Null = Null{}
	}
	return Column{Name: only.Name, Type: only.Type, Null: only.Null}
}

// A function is what is known of a built-in one.
type function struct {
	returns   string // a built-in type's name
	likeFirst bool   // it returns its first argument's type
	ofNoRows  bool   // it is an aggregate that gives NULL if it reads no row
	keepsNull bool
}

var functions = map[string]function{
	"count": {returns: "int8"}, "row_number": {returns: "int8"}, "rank": {returns: "int8"}, "nextval": {returns: "int8"},
	"now": {returns: "timestamptz"}, "clock_timestamp": {returns: "timestamptz"}, "gen_random_uuid": {returns: "uuid"}, "to_char": {returns: "text"},
	"min": {likeFirst: true, ofNoRows: true}, "max": {likeFirst: true, ofNoRows: true}, "sum": {ofNoRows: true}, "avg": {ofNoRows: true},
	"stddev": {ofNoRows: true}, "percentile_cont": {ofNoRows: true}, "string_agg": {likeFirst: true, ofNoRows: true}, "array_agg": {ofNoRows: true},
	"bool_and": {returns: "bool", ofNoRows: true}, "bool_or": {returns: "bool", ofNoRows: true}, "every": {returns: "bool", ofNoRows: true},
	"round": {keepsNull: true}, "abs": {keepsNull: true}, "floor": {keepsNull: true}, "ceil": {keepsNull: true},
}

func (r *resolver) call(call *ast.FuncCall, in *scope) Column {
	args := r.expressions(in, call.Args...)
	r.expressions(in, slices.Concat(call.AggOrder, call.Over.GetPartitionClause(), call.Over.GetOrderClause(), []*ast.Node{call.AggFilter})...)
	namespace, name := syntax.Qualified(call.Funcname)
	column, known := Column{Name: name}, functions[name]
	if namespace != "" && namespace != "pg_catalog" {
		return column
	}
	column.Type = schema.Builtin(known.returns)
	if len(args) > 0 && known.likeFirst {
		column.Type = args[0].Type
	}
	if len(args) > 0 && known.keepsNull {
		column.Null = args[0].Null
	}
	if known.ofNoRows && in.aggregates && call.Over == nil && slices.ContainsFunc(in.sources, func(s *source) bool { return s.mayBeEmpty }) {
		column.Null = Null{Reason: OfNoRows, Name: name}
	}
	return column
}
