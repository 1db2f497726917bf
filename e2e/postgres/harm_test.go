//go:build linux

// Package postgres shows each bug rule's harm on a real database.
package postgres

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/e2e/postgres/scenario"
)

type outcome = scenario.Outcome

const overdrawn = "violates check constraint"

// harms says what each rule's scenario must see. Err and Panic are parts of the text.
// The accounts start at [100 0].
var harms = map[string]struct{ wrong, right outcome }{
	"batchclose":    {outcome{Held: 1, Balances: "[100 0 0]"}, outcome{Balances: "[100 0 0]"}},
	"closeheld":     {outcome{Result: "hangs", Held: 1}, outcome{Err: "does not exist"}},
	"columnorder":   {outcome{Balances: "[100 0 3]"}, outcome{Balances: "[100 0 7]"}},
	"connbusy":      {outcome{Err: "conn busy"}, outcome{Balances: "[101 0]"}},
	"connrelease":   {outcome{Held: 1}, outcome{}},
	"connshared":    {outcome{Err: "conn busy"}, outcome{Balances: "[0 0]"}},
	"ctxcancel":     {outcome{Err: overdrawn, Result: "context still live"}, outcome{Err: overdrawn}},
	"ctxdropped":    {outcome{Balances: "[100 7]"}, outcome{Err: "context canceled"}},
	"dsnescape":     {outcome{Err: "cannot parse"}, outcome{Result: "k7/Qp%zX"}},
	"earlydefer":    {outcome{Panic: "nil pointer"}, outcome{Err: "context canceled"}},
	"errcompare":    {outcome{Result: "false"}, outcome{Result: "true"}},
	"errlost":       {outcome{Err: "no such account"}, outcome{Err: overdrawn}},
	"errnorows":     {outcome{Err: "no rows"}, outcome{Result: "false"}},
	"pgxversion":    {outcome{Err: "no rows"}, outcome{Result: "false"}},
	"poolconfig":    {outcome{Result: "4"}, outcome{Result: "37"}},
	"poolnested":    {outcome{Err: "context deadline exceeded"}, outcome{Balances: "[104 0]"}},
	"poolsession":   {outcome{Err: overdrawn, Balances: "[100 500]"}, outcome{Err: overdrawn}},
	"queryargs":     {outcome{Err: "mismatched param and argument count"}, outcome{}},
	"rowsclose":     {outcome{Result: "true", Held: 1}, outcome{Result: "true"}},
	"rowserr":       {outcome{Result: "100"}, outcome{Err: "division by zero"}},
	"scancount":     {outcome{Err: "must equal number of destinations"}, outcome{Result: "100"}},
	"scandest":      {outcome{Err: "can't scan into dest[0]"}, outcome{Result: "100"}},
	"scannull":      {outcome{Err: "cannot scan NULL"}, outcome{Result: "0"}},
	"scantype":      {outcome{Err: "cannot scan date"}, outcome{Result: "2020-01-02 00:00:00 +0000 UTC"}},
	"shutdowndrain": {outcome{Err: "closed pool"}, outcome{Balances: "[100 7]"}},
	"shutdownorder": {outcome{Err: "closed pool"}, outcome{Balances: "[100 7]"}},
	"sqlinject":     {outcome{Balances: "[0 0]"}, outcome{}},
	"sqlschema":     {outcome{Err: `of relation "accounts" does not exist`}, outcome{Balances: "[100 7]"}},
	"sqlsyntax":     {outcome{Err: "syntax error"}, outcome{Balances: "[100 7]"}},
	"txbypass":      {outcome{Err: overdrawn, Balances: "[100 500]"}, outcome{Err: overdrawn}},
	"txcommit":      {outcome{}, outcome{Balances: "[100 7]"}},
	"txleak":        {outcome{Err: overdrawn, Held: 1}, outcome{Err: overdrawn}},
	"useafterend":   {outcome{Err: "tx is closed", Balances: "[100 7]"}, outcome{Result: "7", Balances: "[100 7]"}},
}

func TestEveryBugRuleShowsItsHarm(t *testing.T) {
	t.Parallel()
	rules, err := analyzers.Lookup("bug")
	must(t, err)
	for _, rule := range rules {
		if harm := harms[rule.Name]; harm.wrong == harm.right {
			t.Fatalf("%s has no proof: write its scenario, and add the two outcomes to harms", rule.Name)
		}
	}
	program, examples := buildProgram(t, rules)
	dsn := startServer(t)

	for _, example := range examples {
		t.Run(example.rule+"/"+string(example.side), func(t *testing.T) {
			t.Parallel()
			want := harms[example.rule].right
			if example.side == wrong {
				want = harms[example.rule].wrong
			}
			var got outcome
			must(t, json.Unmarshal(run(t, exec.CommandContext(t.Context(), program, example.dir(), dsn)), &got))
			got.Err, got.Panic = shorten(got.Err, want.Err), shorten(got.Panic, want.Panic)
			if got != want {
				t.Errorf("\n got %+v\nwant %+v", got, want)
			}
		})
	}
}

// shorten returns the wanted part if the text has it, and otherwise the text.
func shorten(text, part string) string {
	if part != "" && strings.Contains(text, part) {
		return part
	}
	return text
}
