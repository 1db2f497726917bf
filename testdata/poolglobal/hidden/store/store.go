package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Store interface{ Len() int }

type postgres struct{ pool *pgxpool.Pool }

func (postgres) Len() int { return 0 }

type memory struct{ size int }

func (m memory) Len() int { return m.size }

func New(pool *pgxpool.Pool) Store { return &postgres{pool: pool} }

func Snapshot(pool *pgxpool.Pool) Store { return memory{int(pool.Stat().TotalConns())} }

type DBTX interface {
	QueryRow(context.Context, string, ...any) pgx.Row
}

type Queries struct{ db DBTX }

func NewQueries(db DBTX) *Queries { return &Queries{db} }
