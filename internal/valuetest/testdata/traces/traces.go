// Package traces says at each exit what has become of a transaction.
package traces

import "github.com/jackc/pgx/v5"

func Deferred(conn *pgx.Conn, early bool) error {
	tx, err := conn.Begin(nil)
	if err != nil {
		return err // there is no transaction here
	}
	defer tx.Rollback(nil)
	if early {
		return nil // want `^ended, rolled back, by defer$`
	}
	return tx.Commit(nil) // want `^ended, committed$`
}

func Leaked(conn *pgx.Conn, early bool) {
	tx, _ := conn.Begin(nil)
	if early {
		return // want `^leaks$`
	}
	tx.Commit(nil)
} // want `^ended, committed$`

func Returned(conn *pgx.Conn) pgx.Tx {
	tx, _ := conn.Begin(nil)
	return tx // want `^untouched$`
}

var current pgx.Tx

func Stored(conn *pgx.Conn) {
	current, _ = conn.Begin(nil)
} // want `^escaped$`

func Looped(conn *pgx.Conn) {
	for {
		conn.Begin(nil) // want `^leaks$`
	}
}

func end(tx pgx.Tx, ok bool) {
	if ok {
		tx.Commit(nil)
		return // want `^ended, committed$`
	}
	tx.Rollback(nil)
} // want `^ended, rolled back$`

func EndedByCallee(conn *pgx.Conn) {
	tx, _ := conn.Begin(nil)
	end(tx, false)
} // want `^ended, rolled back$`

func tangled(tx pgx.Tx, ok bool) { // want `more distinct paths`
	a := func() { _ = ok }
	b := func() {
		a()
		a()
		a()
		a()
		a()
		a()
		a()
		a()
		a()
		a()
	}
	c := func() {
		b()
		b()
		b()
		b()
		b()
		b()
		b()
		b()
		b()
		b()
	}
	d := func() {
		c()
		c()
		c()
		c()
		c()
		c()
		c()
		c()
		c()
		c()
	}
	e := func() {
		d()
		d()
		d()
		d()
		d()
		d()
		d()
		d()
		d()
		d()
	}
	func() {
		e()
		e()
		e()
		e()
		e()
		e()
		e()
		e()
		e()
		e()
	}()
	if !ok {
		tx.Rollback(nil)
	}
}

// The callee's Rollback is not taken to have happened, nor to have been left out.
func LentToTangled(conn *pgx.Conn) {
	tx, _ := conn.Begin(nil)
	tangled(tx, true)
} // want `^escaped$`
