package analyzers

import (
	"github.com/pgxlint/pgxlint/analyzers/internal/dsn"
	"github.com/pgxlint/pgxlint/analyzers/internal/secrets"
)

// Redact masks the password of anything in a message that looks like a
// connection string, or like a piece of one. Each byte becomes an asterisk, so
// byte offsets and columns stay as they were. In doubt it masks.
// For source code, looks are not enough: use [FindSecrets].
func Redact(text string) string { return dsn.Redact(text) }

type (
	// A TypedPackage is the input of [TraceText].
	TypedPackage = secrets.Package
	// A TextFlow says where the strings of a package come from. It can be cached.
	TextFlow = secrets.Graph
	// Secrets holds where the passwords are in a program's files.
	Secrets = secrets.Places
)

// TraceText is for a driver that shows source. No analyzer calls it, so other drivers do not pay for it.
func TraceText(pkg TypedPackage) (TextFlow, error) { return secrets.Trace(pkg) }

// FindSecrets returns the source text that flows into a database password, in any of the packages.
func FindSecrets(flows []TextFlow) (Secrets, error) { return secrets.Find(flows) }
