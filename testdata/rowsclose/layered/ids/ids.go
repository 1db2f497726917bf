package ids

import "github.com/jackc/pgx/v5"

type Reader struct{}

func (Reader) Peek(rows pgx.Rows) bool { return rows.Next() }

func (Reader) Drain(rows pgx.Rows) ([]int64, error) { return pgx.CollectRows(rows, pgx.RowTo[int64]) }
