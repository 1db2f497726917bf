package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

type DBTX interface{ Ping(context.Context) error }

type Queries struct{ db DBTX }

func New(db DBTX) *Queries { return &Queries{db} }

func (*Queries) Count() int { return 0 }

var Shared *Queries

var Pool *pgxpool.Pool // want `variable Pool holds a pool`

var Own DBTX // want `variable Own holds a pool`

var viaSetter DBTX // want `variable viaSetter holds a pool`

func Init(pool *pgxpool.Pool) {
	Own = pool
	Set(pool)
}

func Set(db DBTX) { viaSetter = db }
