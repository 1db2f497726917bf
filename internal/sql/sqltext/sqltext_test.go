package sqltext

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var accesses = []struct {
	sql               string
	writes, onlyReads bool
}{
	{"INSERT INTO t VALUES ( 1 )", true, false},
	{"select 1 ; delete from t", true, false},
	{"truncate t", true, false},
	{"with gone as ( delete from t returning id ) select count ( * ) from gone", true, false},
	{`with ids as ( select 1 ) update "T" set n = 1`, true, false},
	{"with ids as ( select id from t for update ) select * from ids for no key update", false, true},
	{"( select max ( id ) from t ) union ( select 'insert' )", false, true},
	{"set local role app ; show role", false, true},
	{"explain update t set n = 1", false, false},
	{"select settle ( 1 )", false, false},
	{"select * into backup from t", false, false},
	{"create table t ( )", false, false},
	{"delete", false, false},
	{"", false, false},
}

var sessions = []struct {
	sql     string
	state   State
	subject string
}{
	{"BEGIN", TxControl, "begin"},
	{"start transaction read only", TxControl, "start"},
	{"commit ;", TxControl, "commit"},
	{"rollback to savepoint a", TxControl, "rollback"},
	{"begin ; delete from t", TxControl, "begin"},
	{"begin ; savepoint a ; rollback to a", TxControl, "begin"},
	{"begin ; delete from t ; commit", 0, ""},
	{"begin ; set local role app ; commit", 0, ""},
	{"begin ; set role app ; commit", Setting, "role"},
	{"commit prepared 'a'", 0, ""},
	{"create function f ( ) returns int begin atomic select 1 ; end", 0, ""},
	{"do $$ begin perform 1; end $$", 0, ""},
	{"SET Search_Path TO a , b", Setting, "search_path"},
	{"set session app . tenant = 'a'", Setting, "app.tenant"},
	{"set time zone 'UTC' ; select 1", Setting, "timezone"},
	{"set session authorization app", Setting, "session_authorization"},
	{"set role app ; select 1 ; reset role", 0, ""},
	{"set a = 1 ; set b = 2 ; reset a", Setting, "b"},
	{"set a = 1 ; select 1 ; reset all", 0, ""},
	{"reset a ; set a = 1", Setting, "a"},
	{"set a to default", Reset, "a"},
	{"set role none", Reset, "role"},
	{"discard all", Reset, "all"},
	{"set local a = 1", LocalSetting, "a"},
	{"set local a = 1 ; set local b = 1", LocalSetting, "a"},
	{"set local a = 1 ; select 1", 0, ""},
	{"set transaction read only", 0, ""},
	{"set constraints all deferred", 0, ""},
	{"update t set a = 1", 0, ""},
	{"select set_config ( 'app.id' , lower ( $1 ) , false )", Setting, "app.id"},
	{"select set_config ( $1 , 'secret' , true )", LocalSetting, "set_config"},
	{"select set_config ( 'a' , 'b' , true ) , n from t", 0, ""},
	{"select set_config ( 'a' , 'b' , $1 )", 0, ""},
	{"select set_config ( 'a' , 'b' , false ) ; select 1 ; select set_config ( 'a' , null , false )", 0, ""},
	{"set role app ; select 1 ; reset all", Setting, "role"},
	{"set role app ; select 1 ; reset session authorization", 0, ""},
	{"set session authorization app ; select 1 ; reset role", Setting, "session_authorization"},
	{"set a = 1 ; select 1 ; discard plans", Setting, "a"},
	{"set transaction_isolation = 'serializable'", 0, ""},
	{"select set_config ( 'transaction_read_only' , 'on' , false )", 0, ""},
	{"set cluster setting a . b = false", 0, ""},
	{"begin ; set a = 1 ; listen jobs ; select 1 ; rollback", 0, ""},
	{"begin ; set a = 1 ; commit ; begin ; reset a ; rollback", Setting, "a"},
	{"begin ; select pg_advisory_lock ( 1 ) ; rollback", Lock, "pg_advisory_lock"},
	{"begin ; delete from t ; commit and chain", TxControl, "begin"},
	{"create procedure p ( ) begin atomic select case when a then 1 end ; select set_config ( 'a' , 'b' , false ) ; end", 0, ""},
	{"create procedure p ( ) begin atomic select 1 ; end ; set a = 1", Setting, "a"},
	{"listen jobs", Subscription, "listen"},
	{"select pg_catalog . pg_try_advisory_lock ( 1 )", Lock, "pg_try_advisory_lock"},
	{"select pg_advisory_unlock ( $1 )", Lock, "pg_advisory_unlock"},
	{"select pg_advisory_lock ( 1 ) ; delete from t ; select pg_advisory_unlock ( 1 )", 0, ""},
	{"select pg_advisory_xact_lock ( 1 ) , 'pg_advisory_lock(1)'", 0, ""},
	{"grant execute on function pg_advisory_lock ( bigint ) to app", 0, ""},
}

var paramLists = []struct {
	sql    string
	params Params
	ok     bool
}{
	{"select $2 , $10 , $1", Params{Highest: 10}, true},
	{`select a$3 , "$4" , e'\'$5' , $x$$6$$$x$ , '\' , $1`, Params{Highest: 1}, true},
	{"select 1", Params{}, true},
	{"update t set a = ? where b = $1", Params{Highest: 1, QuestionMark: true}, true},
	{"select * from t limit ?", Params{QuestionMark: true}, true},
	{"select a ? $1 , ( a ) ?| $2 , a @? '$.b' , a -> 'b' ? 'c'", Params{Highest: 2}, true},
	{"do $$begin/**/delete/**/$1;end$$", Params{}, true},
	{"insert user", Params{}, false},
	{"select-user", Params{}, false},
	{"prepare p as select $1", Params{}, false},
	{"select 1 ; create or replace function f ( int ) returns int return $1", Params{}, false},
}

// respace puts other blanks between the words, which must never change an answer.
func respace(random *rand.Rand, sql string) string {
	if strings.Contains(sql, "$$ ") {
		return sql
	}
	blanks := []string{" ", "\r\n\t", " -- it's; $9 commit\n", " /* ; /* \" */ delete $9 ? */ "}
	var out strings.Builder
	for word := range strings.FieldsSeq(sql) {
		out.WriteString(blanks[random.IntN(len(blanks))] + word)
	}
	return out.String()
}

func TestAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		for _, c := range accesses {
			if sql := respace(random, c.sql); Writes(sql) != c.writes || OnlyReads(sql) != c.onlyReads {
				t.Fatalf("%q: Writes = %t, OnlyReads = %t", sql, Writes(sql), OnlyReads(sql))
			}
		}
		for _, c := range sessions {
			sql := respace(random, c.sql)
			if state, subject := Session(sql); state != c.state || subject != c.subject {
				t.Fatalf("Session(%q) = %d, %q; want %d, %q", sql, state, subject, c.state, c.subject)
			}
		}
		for _, c := range paramLists {
			sql := respace(random, c.sql)
			if params, ok := ParamsOf(sql); params != c.params || ok != c.ok {
				t.Fatalf("ParamsOf(%q) = %+v, %t", sql, params, ok)
			}
		}
	}
}

func TestQuotedTextIsOneToken(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"'", `"`, `\`, "$", "$$", "$1", ";", "--", "/*", "*/", "\n", "e", "é"}
	for range 2000 {
		var content string
		for range random.IntN(8) {
			content += pieces[random.IntN(len(pieces))]
		}
		for _, quoted := range []token{
			{text, "'" + strings.ReplaceAll(content, "'", "''") + "'"},
			{text, "E'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(content) + "'"},
			{text, "$tag$" + content + "$tag$"},
			{name, `"` + strings.ReplaceAll(content, `"`, `""`) + `"`},
		} {
			got := split("select " + quoted.text + ",$7")
			if want := (statement{{word, "select"}, quoted, {symbol, ","}, {param, "$7"}}); len(got) != 1 || !slices.Equal(got[0], want) {
				t.Fatalf("%s lexes as %v", quoted.text, got)
			}
		}
	}
}

func FuzzSQL(f *testing.F) {
	for _, c := range sessions {
		f.Add(c.sql)
	}
	for _, c := range paramLists {
		f.Add(c.sql)
	}
	f.Fuzz(func(t *testing.T, sql string) {
		for rest := sql; rest != ""; {
			first := next(rest)
			if first.text == "" || !strings.HasPrefix(rest, first.text) {
				t.Fatalf("next(%q) = %v", rest, first)
			}
			rest = rest[len(first.text):]
		}
		if Writes(sql) && OnlyReads(sql) {
			t.Error("both writes and only reads")
		}
		if state, subject := Session(sql); state == 0 && subject != "" {
			t.Errorf("subject %q without a state", subject)
		}
		if params, _ := ParamsOf(sql); params.Highest > 0 && !strings.Contains(sql, "$") {
			t.Errorf("found $%d", params.Highest)
		}
	})
}
