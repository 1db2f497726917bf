package together

import (
	"database/sql"
)

// The fixes of these add the same two imports in one place, and together take away a third.

func NoUser(db database, id *int) bool { return find(db, id) == sql.ErrNoRows }

func AnyUser(db database, id *int) bool { return find(db, id) != sql.ErrNoRows }
