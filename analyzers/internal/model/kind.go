package model

import (
	"cmp"
	"go/types"
	"math/bits"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A Kind is a sort of resource that must be ended. Kinds combine as a set.
type Kind uint16

// The kinds of resource.
const (
	Pool     Kind = 1 << iota
	Conn          // *pgx.Conn
	PoolConn      // *pgxpool.Conn
	Tx
	Rows
	Row
	Batch // pgx.BatchResults
	Cancel

	// Those of database/sql are kinds of their own, so that no rule or fix applies to them by analogy.
	DB
	DBConn
	DBTx
	DBRows
	DBRow

	// Standard is any of database/sql's.
	Standard = DB | DBConn | DBTx | DBRows | DBRow

	AnyPool = Pool | DB
	AnyTx   = Tx | DBTx
	AnyRows = Rows | DBRows
	AnyRow  = Row | DBRow

	// Borrowed is a connection that is taken from a pool.
	Borrowed = PoolConn | DBConn
	// Holding is what keeps a connection from its pool, other than a transaction.
	Holding = Borrowed | AnyRows | AnyRow | Batch
	// Session is anything bound to one connection.
	Session = Conn | Borrowed | AnyTx
	// Querier is anything that runs statements.
	Querier = AnyPool | Session
)

// A Trait is something that the object layer must know of a kind. It asks for traits, not for kinds.
type Trait uint16

// The traits.
const (
	LongLived       Trait = 1 << iota // it is shared for the program's life, and belongs to whoever holds it
	Callable                          // it is a func, and calling it ends it
	Transactional                     // it ends by a commit or a rollback
	Cursor                            // it is read row by row
	BoundByContext                    // it is of no use once its statement's context is done
	NilOnError                        // the driver gives nil with an error
	OwnsConnection                    // closing the connection underneath ends it
	Pooled                            // it is one of a long-lived resource's connections
	Mockable                          // a test may get it from a mock, behind an interface
	ReportsAtEnd                      // the error of its end is that of its work
	EndsWithContext                   // it gives its connection back as soon as the context that it was obtained with is done
	SurvivesErrors                    // an error in reading it leaves it open
)

type resource struct {
	noun     string // in messages
	end      string // the method that ends it and is safe to defer
	types    []Name // a package outside the driver goes by its path
	traits   Trait
	endsWith Kind // the end of what it came from ends it too, if that is one of these
}

var resources = map[Kind]resource{
	Pool:     {"pool", "Close", []Name{{"pgxpool", "Pool"}}, LongLived | NilOnError, 0},
	Conn:     {"connection", "Close", []Name{{"pgx", "Conn"}}, OwnsConnection | NilOnError | Mockable, 0},
	PoolConn: {"connection", "Release", []Name{{"pgxpool", "Conn"}}, Pooled | NilOnError | Mockable, 0},
	Tx:       {"transaction", "Rollback", []Name{{"pgx", "Tx"}, {"pgxpool", "Tx"}}, Transactional | NilOnError | Mockable, Conn | PoolConn},
	Rows:     {"rows", "Close", []Name{{"pgx", "Rows"}, {"pgx", "CollectableRow"}}, Cursor | BoundByContext | Mockable, Batch},
	Row:      {"row", "", []Name{{"pgx", "Row"}}, BoundByContext | Mockable, 0},
	Batch:    {"batch", "", []Name{{"pgx", "BatchResults"}}, ReportsAtEnd | Mockable, 0},
	Cancel:   {"cancel func", "cancel", []Name{{"context", "CancelFunc"}, {"context", "CancelCauseFunc"}}, Callable, 0},

	DB:     {"pool", "Close", standardTypes("DB"), LongLived | NilOnError, 0},
	DBConn: {"connection", "Close", standardTypes("Conn"), NilOnError | Mockable, 0},
	DBTx:   {"transaction", "Rollback", standardTypes("Tx"), Transactional | BoundByContext | EndsWithContext | NilOnError | Mockable, 0},
	DBRows: {"rows", "Close", standardTypes("Rows"), Cursor | SurvivesErrors | BoundByContext | EndsWithContext | NilOnError | Mockable, DBTx},
	DBRow:  {"row", "", standardTypes("Row"), BoundByContext | EndsWithContext | Mockable, DBTx},
}

var kindsByType, kindsByTrait = func() (map[Name]Kind, [16]Kind) {
	byType, byTrait := map[Name]Kind{}, [16]Kind{}
	for kind, r := range resources {
		for _, name := range r.types {
			byType[name] = kind
		}
		for bit := range byTrait {
			if r.traits&(1<<bit) != 0 {
				byTrait[bit] |= kind
			}
		}
	}
	return byType, byTrait
}()

// Is reports whether k is one of kinds.
func (k Kind) Is(kinds Kind) bool { return k&kinds != 0 }

// With returns the kinds that have a trait.
func With(trait Trait) Kind { return kindsByTrait[bits.TrailingZeros16(uint16(trait))] }

// First returns the first kind of a set, which is the driver's own.
func (k Kind) First() Kind { return k & -k }

// Like returns the one of some kinds that is of the same API as k.
func (k Kind) Like(kinds Kind) Kind {
	if k.Is(Standard) {
		return kinds & Standard
	}
	return kinds &^ Standard
}

// Has reports whether k has a trait.
func (k Kind) Has(trait Trait) bool { return k.Is(With(trait)) }

// String returns the noun that messages use.
func (k Kind) String() string { return resources[k].noun }

// End returns the name of the call that a function defers to end the resource, or "".
func (k Kind) End() string { return resources[k].end }

// EndsWith returns the kinds of source whose end is also the resource's.
func (k Kind) EndsWith() Kind { return resources[k].endsWith }

// DriverKind returns the kind of a driver's resource that t is or points to, or 0.
func DriverKind(t types.Type) Kind {
	name, version := NameOfType(t)
	if version == 0 {
		return 0
	}
	return kindsByType[name]
}

// KindOf is [DriverKind], and also knows the resources of other libraries.
func KindOf(t types.Type) Kind {
	name := ssautil.TypeName(t)
	if name == nil || name.Pkg() == nil {
		return 0
	}
	return cmp.Or(DriverKind(t), kindsByType[Name{name.Pkg().Path(), name.Name()}])
}

// IsContext reports whether t is context.Context or a type that wraps one.
func IsContext(t types.Type) bool {
	obj := ssautil.TypeName(t)
	if obj == nil {
		return false
	}
	if fields, ok := obj.Type().Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Embedded() && ssautil.IsType(field.Type(), "context", "Context") {
				return true
			}
		}
	}
	return ssautil.IsType(t, "context", "Context")
}
