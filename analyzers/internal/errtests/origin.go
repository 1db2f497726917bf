package errtests

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
)

// An Origin is the set of places that an error may come from.
type Origin uint16

// The places.
const (
	V4Row    Origin = 1 << iota // a pgx v4 call that may return ErrNoRows, or that value itself
	V4Other                     // any other v4 call
	V5Row                       // likewise for v5
	V5Other                     //
	SQLRow                      // database/sql's Row.Scan, or its ErrNoRows
	SQLOther                    // any other database/sql call
	Made                        // a new error or a sentinel of the program's own
	Other                       // code that has nothing to do with a database, but may return a context's error
	Unknown                     // code that cannot be followed

	// These qualify the others.
	Passed    // it came in through a parameter
	Unwrapped // the code peels it by hand
	held      // an Unwrap method reads it from a field of its receiver

	// Code on the way returns these as they are, in place of an error that wraps them.
	bareCanceled
	bareDeadline
	barePgError

	V4     = V4Row | V4Other
	V5     = V5Row | V5Other
	Pgx    = V4 | V5
	SQL    = SQLRow | SQLOther
	OneRow = V4Row | V5Row | SQLRow
)

// Has reports whether any of origins is in the set.
func (o Origin) Has(origins Origin) bool { return o&origins != 0 }

func ofVersion(version model.Version) Origin {
	switch version {
	case model.Std:
		return SQL
	case model.V4:
		return V4
	default:
		return V5
	}
}

// ofCall narrows a library's origins to that of one of its calls.
func (o Origin) ofCall(op model.Op) Origin {
	if op.OneRow {
		return o & OneRow
	}
	return o &^ OneRow
}

var rowOrigins = map[model.KnownError]Origin{model.V4NoRows: V4Row, model.V5NoRows: V5Row, model.SQLNoRows: SQLRow}

// RowOrigin returns the origin of one library's ErrNoRows; 0 for any other error.
func RowOrigin(sentinel model.KnownError) Origin { return rowOrigins[sentinel] }

func (o Origin) names() []string {
	return list.Members(o, "v4 row", "v4", "v5 row", "v5", "sql row", "sql", "made", "other", "unknown", "passed", "unwrapped",
		"held", "bare canceled", "bare deadline", "bare PgError")
}
