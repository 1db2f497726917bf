package store

import "github.com/jackc/pgx/v5"

type Cursor struct{ Rows pgx.Rows }

func (c Cursor) Read(label string, dest ...any) error { return c.Rows.Scan(dest...) }

func (c Cursor) Note(label string, values ...any) error { return nil }
