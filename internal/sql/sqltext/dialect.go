package sqltext

import "strings"

// A Dialect is the SQL of a database other than PostgreSQL. The zero value is none.
type Dialect string

// The dialects. pgx reaches the first two as well.
const (
	CockroachDB Dialect = "CockroachDB"
	Warehouse   Dialect = "Redshift, Greenplum, YugabyteDB or their like"
	MySQL       Dialect = "MySQL"
	SQLite      Dialect = "SQLite"
	SQLServer   Dialect = "SQL Server"
	ClickHouse  Dialect = "ClickHouse"
)

// SpeaksToPgx reports whether a program may send the dialect through pgx on purpose.
func (d Dialect) SpeaksToPgx() bool { return d == CockroachDB || d == Warehouse }

// phrases are runs of tokens that only one dialect has.
var phrases = []struct {
	dialect Dialect
	phrases string
}{
	{CockroachDB, "as of system time, upsert into, crdb_internal, returning nothing, cluster setting, : : :, unique_rowid, inverted index, " +
		"configure zone, create changefeed, changefeed for, lookup join, hash join, merge join, [ show, set locality, alter primary key, " +
		"using hash with, storing (, interleave in, cluster_logical_timestamp, follower_read_timestamp"},
	{Warehouse, "distkey, sortkey, diststyle, distributed by, distributed randomly, split into, iam_role, unload (, sample by, latest on, " +
		"create source, create sink, emit on"},
	{MySQL, "auto_increment, engine = innodb, engine innodb, default charset, `, on update current_timestamp, int unsigned, bigint unsigned, longtext, mediumtext, tinyint"},
	{SQLite, "autoincrement, without rowid, datetime not, datetime default, blob not, ) strict"},
	{SQLServer, "nvarchar, uniqueidentifier, datetime2, [ dbo"},
	{ClickHouse, "engine = mergetree, engine = replacingmergetree, engine = replicatedmergetree, lowcardinality, nullable (, on cluster"},
}

type phrase struct {
	dialect Dialect
	rest    []string
}

var phrasesByStart = func() map[string][]phrase {
	byStart := map[string][]phrase{}
	for _, row := range phrases {
		for text := range strings.SplitSeq(row.phrases, ", ") {
			words := strings.Fields(text)
			byStart[words[0]] = append(byStart[words[0]], phrase{row.dialect, words[1:]})
		}
	}
	return byStart
}()

// DialectOf returns the other dialect that sql shows signs of. One that pgx reaches comes first.
func DialectOf(sql string) (dialect Dialect) {
	for _, s := range split(sql) {
		for i, t := range s {
			if s.isIndexHint(i) {
				return CockroachDB
			}
			for _, p := range phrasesByStart[strings.ToLower(t.text)] {
				if s[i+1:].startsWith(p.rest) && !dialect.SpeaksToPgx() {
					dialect = p.dialect
				}
			}
		}
	}
	return dialect
}

func (s statement) startsWith(words []string) bool {
	for i, word := range words {
		if !s.at(i).is(word) {
			return false
		}
	}
	return true
}

// Backtick returns the offset of the first of MySQL's quotes for a name, or -1. PostgreSQL takes one for an operator, and has no such.
func Backtick(sql string) int {
	if strings.Contains(sql, "`") {
		for t := range tokens(sql) {
			if t.is("`") {
				return t.at
			}
		}
	}
	return -1
}
