// Package usecase does not import pgx.
package usecase

type Cursor interface {
	Read(label string, dest ...any) error
	Note(label string, values ...any) error
}

type counted struct {
	Cursor
	reads int
}

func (c *counted) Read(label string, dest ...any) error {
	c.reads++
	return c.Cursor.Read(label, dest...)
}

func Counted(c Cursor) Cursor { return &counted{Cursor: c} }

func read(c Cursor, dest ...any) error { return c.Read("", dest...) }

func Use(c Cursor, id int) {
	c.Read("id", id) // want `destination id is not a pointer`
	read(c, id)      // want `destination id is not a pointer`
	read(c, &id)
	c.Note("id", id)
}
