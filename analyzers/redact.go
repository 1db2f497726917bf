package analyzers

import (
	"github.com/pgxlint/pgxlint/internal/dsn"
)

// Redact masks the password of anything in a message that looks like a
// connection string, or like a piece of one. Each byte becomes an asterisk, so
// byte offsets and columns stay as they were. In doubt it masks.
func Redact(text string) string { return dsn.Redact(text) }
