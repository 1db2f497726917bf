// Package causes has error types that keep pgx's error, though not in the literal that makes them.
package causes

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

type Error struct {
	text  string
	code  int
	cause error
}

func (e *Error) Error() string            { return e.text }
func (e *Error) Unwrap() error            { return e.cause }
func (e *Error) With(cause error) *Error  { e.cause = cause; return e }
func (e *Error) WithCode(code int) *Error { e.code = code; return e }
func (e *Error) Set(cause error)          { e.cause = cause }

type Option func(*Error)

func Cause(err error) Option { return func(e *Error) { e.cause = err } }

func New(text string) *Error { return &Error{text: text} }

func Errorf(text string, options ...Option) error {
	e := &Error{text: text}
	for _, option := range options {
		option(e)
	}
	return e
}

func chained(err error) error  { return New(err.Error()).WithCode(1).With(err) }
func optional(err error) error { return Errorf(err.Error(), Cause(err)) }
func dropped(err error) error  { return (&Error{cause: errors.New(err.Error())}).WithCode(1) }

func assigned(err error) error {
	e := New(fmt.Sprintf("get: %v", err))
	e.cause = err
	return e
}

func set(err error) error {
	e := New(err.Error())
	e.WithCode(1).Set(err)
	return e
}

func Later(row pgx.Row) []bool {
	return []bool{
		errors.Is(chained(row.Scan()), pgx.ErrNoRows),
		errors.Is(optional(row.Scan()), pgx.ErrNoRows),
		errors.Is(assigned(row.Scan()), pgx.ErrNoRows),
		errors.Is(set(row.Scan()), pgx.ErrNoRows),
		errors.Is(dropped(row.Scan()), pgx.ErrNoRows), // want `causes.dropped keeps only the text`
	}
}

type missing struct{ id int }

func (missing) Error() string { return "missing" }
func (missing) Unwrap() error { return pgx.ErrNoRows }

type absent string

func (absent) Error() string        { return "absent" }
func (absent) Is(target error) bool { return target == pgx.ErrNoRows }

type invalid struct{ cause error }

func (invalid) Error() string   { return "invalid" }
func (e invalid) Unwrap() error { return e.cause }

type outer struct{ *invalid }

var errGone = &Error{cause: pgx.ErrNoRows}

func either(rows pgx.Rows, otherwise error) error {
	if err := rows.Err(); err != nil {
		return err
	}
	return otherwise
}

func Sentinels(rows pgx.Rows) []bool {
	name := "account"
	return []bool{
		errors.Is(either(rows, missing{1}), pgx.ErrNoRows),
		errors.Is(either(rows, missing{}), pgx.ErrNoRows),
		errors.Is(either(rows, absent("account")), pgx.ErrNoRows),
		errors.Is(either(rows, absent(name)), pgx.ErrNoRows),
		errors.Is(either(rows, errGone), pgx.ErrNoRows),
		errors.Is(either(rows, outer{&invalid{pgx.ErrNoRows}}), pgx.ErrNoRows),
		errors.Is(either(rows, invalid{errors.New(name)}), pgx.ErrNoRows), // want `this error is never ErrNoRows`
	}
}
