package sqltext

import (
	"math/rand/v2"
	"slices"
	"strconv"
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

var markerLists = []struct {
	sql, markers string
	isSQL        bool
}{
	{"select $2 , $10 , $1", "$2 $10 $1", true},
	{`select a$3 , "$4" , e'\'$5' , $x$$6$$$x$ , '\' , $1`, "$1", true},
	{"select 1", "", true},
	{"update t set a = ? where b = $1", "? $1", true},
	{"select * from t limit ?", "?", true},
	{"select a ? $1 , ( a ) ?| $2 , a @? '$.b' , a -> 'b' ? 'c'", "$1 $2", true},
	{"select @id , a@>b , a @@to_tsquery( @Q ) , @t.n , @1 , '@no' from t@by_name", "@id @Q", true},
	{"do $$begin/**/delete/**/$1;end$$", "", true},
	{"insert user", "", false},
	{"select-user", "", false},
	{"update user by id", "", false},
	{"create user", "", false},
	{"truncate t", "", true},
	{"prepare p as select $1", "", true},
	{"select $2 ; create or replace function f ( int ) returns int return $1", "$2", true},
}

func spellMarkers(sql string) string {
	var spelled []string
	for _, m := range Markers(sql) {
		switch {
		case m.IsQuestionMark():
			spelled = append(spelled, "?")
		case m.Name != "":
			spelled = append(spelled, "@"+m.Name)
		default:
			spelled = append(spelled, "$"+strconv.Itoa(m.Number))
		}
	}
	return strings.Join(spelled, " ")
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
		for _, c := range markerLists {
			sql := respace(random, c.sql)
			if got := spellMarkers(sql); got != c.markers || IsSQL(sql) != c.isSQL {
				t.Fatalf("%q: Markers = %q, IsSQL = %t", sql, got, IsSQL(sql))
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
			{kind: text, text: "'" + strings.ReplaceAll(content, "'", "''") + "'"},
			{kind: text, text: "E'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(content) + "'"},
			{kind: text, text: "$tag$" + content + "$tag$"},
			{kind: name, text: `"` + strings.ReplaceAll(content, `"`, `""`) + `"`},
		} {
			got := split("select " + quoted.text + ",$7")
			quoted.at = len("select ")
			if want := (statement{{word, "select", 0}, quoted, {symbol, ",", quoted.end()}, {param, "$7", quoted.end() + 1}}); len(got) != 1 || !slices.Equal(got[0], want) {
				t.Fatalf("%s lexes as %v", quoted.text, got)
			}
		}
	}
}

func FuzzSQL(f *testing.F) {
	for _, c := range sessions {
		f.Add(c.sql)
	}
	for _, c := range markerLists {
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
		for _, m := range Markers(sql) {
			if !strings.ContainsAny(sql[m.Start:m.Start+1], "$@?") {
				t.Errorf("found the marker %q", sql[m.Start:m.End])
			}
		}
		for _, spans := range [][]Span{Statements(sql), ClientCommands(sql), KeywordsAsNames(sql), Passwords(sql)} {
			end := 0
			for _, s := range spans {
				if s.Start < end || s.End < s.Start || s.End > len(sql) {
					t.Fatalf("the spans %v overlap or leave the text", spans)
				}
				end = s.End
			}
		}
	})
}
