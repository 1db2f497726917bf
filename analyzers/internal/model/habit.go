package model

import (
	"go/types"
	"slices"
)

// A Habit is something that a program does somewhere, and that bears on all its statements.
type Habit string

// The habits.
const (
	SendsText       Habit = "text mode"      // arguments and results go as text, so more statements and scans work
	RegistersTypes  Habit = "registers"      // it teaches the driver further types, of Go's or of the database's
	ReplacesCodecs  Habit = "codecs"         // it builds a type for the driver by hand, which may stand for a built-in one
	ChangesSquirrel Habit = "squirrel"       // it sets the builder that squirrel's functions start from
	ChangesScany    Habit = "scany"          // it sets the API that scany's functions use
	ChangesSqlx     Habit = "sqlx"           // it sets how sqlx matches columns with fields, or lets one go unmatched
	BindsByDriver   Habit = "binds"          // it has sqlx write the markers that go with the driver's name
	TeachesSqlx     Habit = "bind driver"    // it tells sqlx which markers go with a name
	HasOldPq        Habit = "old pq"         // see [IsOldPq]
	LimitsDB        Habit = "limit"          // it bounds the connections of a DB
	HasOneConn      Habit = "one connection" // to a single one
)

// TextModeKeys are the settings of a connection string that give a program [SendsText].
var TextModeKeys = []string{"default_query_exec_mode", "prefer_simple_protocol"}

// HabitOf returns the habit that a program has if it sets a variable or a field, calls a function or builds a type; or "".
func HabitOf(obj types.Object) Habit {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	_, isType := obj.(*types.TypeName)
	switch name, version := NameOf(obj); {
	case version == 0:
	case name.Package == "sqlx" && slices.Contains([]string{"Unsafe", "MapperFunc", "Mapper", "NameMapper"}, name.Name):
		return ChangesSqlx
	case name.Package == "sqlx" && name.Name == "BindDriver":
		return TeachesSqlx
	case name.Package == "sqlx" && bindsByDriver(obj):
		return BindsByDriver
	case name.Name == "DefaultQueryExecMode", name.Name == "PreferSimpleProtocol":
		return SendsText
	case slices.Contains([]string{"TypeMap", "ConnInfo"}, name.Name) && !isType:
		return RegistersTypes
	case isType && (name == Name{"pgtype", "Type"} || name == Name{"pgtype", "DataType"}):
		return ReplacesCodecs
	}
	switch (Name{withoutMajor(obj.Pkg().Path()), obj.Name()}) {
	case Name{squirrel, "StatementBuilder"}:
		return ChangesSquirrel
	case Name{pgxscan, "DefaultAPI"}:
		return ChangesScany
	}
	return ""
}

// IsPreparedMode reports whether a value of the driver's QueryExecMode has the server describe each statement.
func IsPreparedMode(mode int64) bool { return mode >= 1 && mode <= 3 }
