package flows

import (
	"database/sql"
)

type stdRow = sql.Row
