package sqltext

import (
	"slices"
	"strings"
)

// Writes reports whether sql has an INSERT, UPDATE, DELETE, MERGE or TRUNCATE, in a WITH too.
func Writes(sql string) bool { return slices.ContainsFunc(split(sql), statement.writes) }

func (s statement) writes() bool {
	if command := s.command(); !command.is("with") {
		return command.is("insert", "update", "delete", "merge", "truncate") && len(s) > 1
	}
	for i, t := range s {
		// The parenthesis tells a command from FOR UPDATE, the name from a column called update.
		if target := s.at(i + 1).kind; t.is("insert", "update", "delete", "merge") && s.at(i-1).is("(", ")") && (target == word || target == name) {
			return true
		}
	}
	return false
}

// OnlyReads reports whether sql provably stores nothing: it only reads, or sets
// and shows settings. A function that is not built in may write.
func OnlyReads(sql string) bool {
	statements := split(sql)
	return len(statements) > 0 && !slices.ContainsFunc(statements, statement.mayWrite)
}

func (s statement) mayWrite() bool {
	command := s.command()
	if command.is("set", "reset", "show") {
		return false
	}
	if !command.is("select", "with", "values", "table") || s.writes() || s.has("into") {
		return true
	}
	for i, t := range s {
		if s.at(i+1).is("(") && (t.kind == name || t.kind == word && !harmless[strings.ToLower(t.text)]) {
			return true
		}
	}
	return false
}

// harmless holds the keywords, types and built-in functions that may precede a parenthesis in a read.
var harmless = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		all and any array as between by case cast distinct else except exists filter from group having ilike in
		intersect join lateral like limit materialized not offset on or over row select some then union using
		values when where char decimal numeric timestamp varchar
		abs array_agg array_length avg bool_and bool_or cardinality ceil coalesce concat count current_database
		current_schema current_setting date date_part date_trunc dense_rank extract floor generate_series greatest
		json_agg json_build_object jsonb_agg jsonb_array_elements jsonb_build_object lag lead least length lower max
		min now nullif pg_advisory_xact_lock pg_try_advisory_xact_lock random rank replace round row_number
		row_to_json set_config string_agg substring sum to_char to_json to_jsonb to_regclass to_timestamp to_tsquery
		to_tsvector trim unnest upper version`) {
		set[word] = true
	}
	return set
}()
