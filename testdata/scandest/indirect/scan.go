package indirect

import (
	pgxv4 "github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v5"
)

type account struct {
	id   int64
	note *string
}

type scanner interface{ Scan(...any) error }

func read(s scanner) (a account, err error) {
	err = s.Scan(a.id) // want `a.id is not a pointer`
	return a, err
}

func Read(row pgx.Row) (account, error) { return read(row) }

type tokens interface{ Scan(...any) error }

func NeverPgx(t tokens) error { return t.Scan("word") }

func into(row pgx.Row, dest ...any) error { return row.Scan(dest...) }

func Forwarded(row pgx.Row, id int64) error {
	return into(row, id) // want `id is not a pointer`
}

func UnsetField(rows pgx.Rows) (all []*account) {
	for rows.Next() {
		var a account
		rows.Scan(&a.id, a.note) // want `a.note is a nil pointer`
		all = append(all, &a)
	}
	return all
}

func SetField(row pgx.Row, prepare func(*account), given account) {
	a := account{note: new(string)}
	var b account
	prepare(&b)
	c := given
	row.Scan(a.note, b.note, c.note, given.note)
}

func SometimesSet(row pgx.Row, wanted bool) error {
	var note *string
	if wanted {
		note = new(string)
	}
	return row.Scan(note)
}

type labels map[string]string

func (labels) Scan(any) error { return nil }

func ValueScanner(row pgx.Row, l labels) error { return row.Scan(l) }

func DeclaredInterface(row pgx.Row) error {
	var dest any = 1
	return row.Scan(dest)
}

func OldComposite(row pgxv4.Row, a *account) error { return row.Scan([]any{&a.id, &a.note}) }
