package resolve

import (
	"cmp"
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A function is what is known of a built-in one.
type function struct {
	returns   string // a built-in type's name
	likeFirst bool   // it returns its first argument's type
	ofNoRows  bool   // it is an aggregate that gives NULL if it reads no row
	keepsNull bool
	isScalar  bool     // in FROM it has one column, with no name of its own
	columns   []string // that it has in FROM
}

var keyAndValue = []string{"key", "value"}

var functions = map[string]function{
	"count": {returns: "int8"}, "row_number": {returns: "int8"}, "rank": {returns: "int8"}, "nextval": {returns: "int8"},
	"now": {returns: "timestamptz"}, "clock_timestamp": {returns: "timestamptz"}, "gen_random_uuid": {returns: "uuid"}, "to_char": {returns: "text"},
	"min": {likeFirst: true, ofNoRows: true}, "max": {likeFirst: true, ofNoRows: true}, "sum": {ofNoRows: true}, "avg": {ofNoRows: true},
	"stddev": {ofNoRows: true}, "percentile_cont": {ofNoRows: true}, "string_agg": {likeFirst: true, ofNoRows: true}, "array_agg": {ofNoRows: true},
	"bool_and": {returns: "bool", ofNoRows: true}, "bool_or": {returns: "bool", ofNoRows: true}, "every": {returns: "bool", ofNoRows: true},
	"round": {keepsNull: true}, "abs": {keepsNull: true}, "floor": {keepsNull: true}, "ceil": {keepsNull: true},

	"generate_series": {isScalar: true}, "generate_subscripts": {isScalar: true}, "regexp_split_to_table": {isScalar: true},
	"string_to_table": {isScalar: true}, "json_object_keys": {isScalar: true}, "jsonb_object_keys": {isScalar: true},
	"json_each": {columns: keyAndValue}, "json_each_text": {columns: keyAndValue}, "jsonb_each": {columns: keyAndValue}, "jsonb_each_text": {columns: keyAndValue},
	"json_array_elements": {columns: keyAndValue[1:]}, "json_array_elements_text": {columns: keyAndValue[1:]},
	"jsonb_array_elements": {columns: keyAndValue[1:]}, "jsonb_array_elements_text": {columns: keyAndValue[1:]},
}

// rowFunctions are the built-in ones that take any row. PostgreSQL reads t.f as f(t).
var rowFunctions = []string{
	"any_value", "array_agg", "concat", "count", "hash_record", "json_agg", "json_build_array", "jsonb_agg", "jsonb_build_array",
	"num_nonnulls", "num_nulls", "pg_column_size", "pg_typeof", "quote_literal", "quote_nullable", "row_to_json", "to_json", "to_jsonb",
}

// builtinName returns "" for a function of another namespace.
func builtinName(call *ast.FuncCall) string {
	if namespace, name := syntax.Qualified(call.GetFuncname()); namespace == "" || namespace == "pg_catalog" {
		return name
	}
	return ""
}

// call returns a call's value, and those of its arguments.
func (r *resolver) call(call *ast.FuncCall, in *scope) (column Column, args []Column) {
	if r.hasHole(call.Funcname...) || r.touchesHole(call.Location) { // the brackets may be anything else's
		return Column{}, nil
	}
	args = r.expressions(in, call.Args...)
	r.expressions(in, slices.Concat(call.AggOrder, call.Over.GetPartitionClause(), call.Over.GetOrderClause(), []*ast.Node{call.AggFilter})...)
	_, column.Name = syntax.Qualified(call.Funcname)
	if column.Name == "extract" && call.Funcformat == ast.CoercionForm_COERCE_SQL_SYNTAX {
		r.checkNoParam(call.Args[0], "the field of EXTRACT cannot be a parameter; use date_part")
	}
	known := functions[builtinName(call)]
	column.Type = schema.Builtin(known.returns)
	if len(args) > 0 && known.likeFirst {
		column.Type = args[0].Type
	}
	if len(args) > 0 && known.keepsNull {
		column.Null = args[0].Null
	}
	if known.ofNoRows && in.aggregates && call.Over == nil && slices.ContainsFunc(in.sources, func(s *source) bool { return s.mayBeEmpty }) {
		column.Null = Null{Reason: OfNoRows, Name: column.Name}
	}
	return column, args
}

// functionSource returns the source that one or more calls in FROM are.
func (r *resolver) functionSource(item *ast.RangeFunction, before *scope) *source {
	var row Row
	name, at := item.Alias.GetAliasname(), int32(-1)
	for i, node := range item.Functions {
		parts := node.GetList().GetItems() // the call, and its definitions of columns
		value, returned := r.returned(parts[0], slices.Concat(item.Coldeflist, parts[1].GetList().GetItems()), before)
		if i == 0 {
			name, at = cmp.Or(name, value), offsetOf(parts[0], 0)
		}
		row = Row{append(row.Columns, returned.Columns...), row.Open || returned.Open}
	}
	isScalar := len(row.Columns) == 1 && !row.Open && len(item.Coldeflist) == 0
	if isScalar && row.Columns[0].isDefault {
		row.Columns[0].Name = name
	}
	if item.Ordinality {
		row.Columns = append(row.Columns, Column{Name: "ordinality", Type: schema.Builtin("int8")})
	}
	s := r.aliased(item.Alias, name, at, row)
	s.isScalar = isScalar && !item.Ordinality
	return s
}

// returned gives the name and the columns of one call in FROM.
func (r *resolver) returned(expr *ast.Node, definitions []*ast.Node, before *scope) (name string, row Row) {
	call := expr.GetFuncCall()
	if call == nil {
		return r.expression(expr, before).Name, Row{Open: true}
	}
	value, args := r.call(call, before)
	known := functions[builtinName(call)]
	switch {
	case r.statement.IsOpen() || r.hasHole(expr) && definitions == nil || r.hasHole(definitions...): // a hole may add arguments, calls or columns
		row.Open = true
	case definitions != nil:
		for _, node := range definitions {
			row.Columns = append(row.Columns, Column{Name: node.GetColumnDef().Colname, Type: TypeOf(node.GetColumnDef().TypeName, r.schema)})
		}
	case r.schema.Functions[value.Name]: // the project's own may be meant
		row.Open = true
	case known.isScalar:
		row.Columns = []Column{{Name: value.Name, isDefault: true}}
	case builtinName(call) == "unnest":
		for _, array := range args { // one of rows gives their columns
			row.Columns = append(row.Columns, Column{Name: value.Name, isDefault: true})
			row.Open = row.Open || !array.Type.Array || array.Type.Family == 0
		}
	default:
		for _, name := range known.columns {
			row.Columns = append(row.Columns, Column{Name: name})
		}
		row.Open = known.columns == nil
	}
	if row.Open {
		row.Columns = nil
	}
	return value.Name, row
}
