// Package pgxlint carries the source of the analyzers inside the command, so that
// it can build them into gopls with neither a published module nor a clone at hand.
package pgxlint

import "embed"

// Source is the part of this module that plugin/gopls needs to compile.
//
// A pattern cannot leave files out, so four of them take each Go file that differs
// from "_test.go" in some letter of its ending. TestSource names what they get wrong.
//
//go:embed go.mod go.sum analyzers/*.md analyzers/*/*.md
//go:embed analyzers/*[^t].go analyzers/*[^s]?.go analyzers/*[^e]??.go analyzers/*[^_]????.go
//go:embed analyzers/*/*[^t].go analyzers/*/*[^s]?.go analyzers/*/*[^e]??.go analyzers/*/*[^_]????.go
//go:embed analyzers/internal/*/*[^t].go analyzers/internal/*/*[^s]?.go analyzers/internal/*/*[^e]??.go analyzers/internal/*/*[^_]????.go
//go:embed internal/baseline/*[^t].go internal/baseline/*[^s]?.go internal/baseline/*[^e]??.go internal/baseline/*[^_]????.go
//go:embed internal/config/*[^t].go internal/config/*[^s]?.go internal/config/*[^e]??.go internal/config/*[^_]????.go
//go:embed internal/dsn/*[^t].go internal/dsn/*[^s]?.go internal/dsn/*[^e]??.go internal/dsn/*[^_]????.go
//go:embed internal/moduleview/*[^t].go internal/moduleview/*[^s]?.go internal/moduleview/*[^e]??.go internal/moduleview/*[^_]????.go
//go:embed internal/glob/*[^t].go internal/glob/*[^s]?.go internal/glob/*[^e]??.go internal/glob/*[^_]????.go
//go:embed internal/driver/*[^t].go internal/driver/*[^s]?.go internal/driver/*[^e]??.go internal/driver/*[^_]????.go
//go:embed internal/driver/*/*[^t].go internal/driver/*/*[^s]?.go internal/driver/*/*[^e]??.go internal/driver/*/*[^_]????.go
//go:embed internal/epoch/*[^t].go internal/epoch/*[^s]?.go internal/epoch/*[^e]??.go internal/epoch/*[^_]????.go
//go:embed internal/finding/*[^t].go internal/finding/*[^s]?.go internal/finding/*[^e]??.go internal/finding/*[^_]????.go
//go:embed internal/hostview/*[^t].go internal/hostview/*[^s]?.go internal/hostview/*[^e]??.go internal/hostview/*[^_]????.go
//go:embed internal/project/*[^t].go internal/project/*[^s]?.go internal/project/*[^e]??.go internal/project/*[^_]????.go
//go:embed internal/secrets/*[^t].go internal/secrets/*[^s]?.go internal/secrets/*[^e]??.go internal/secrets/*[^_]????.go
//go:embed internal/sql/*/*[^t].go internal/sql/*/*[^s]?.go internal/sql/*/*[^e]??.go internal/sql/*/*[^_]????.go
//go:embed internal/atomicfile/atomicfile.go internal/english/english.go internal/litpos/litpos.go internal/nearest/nearest.go internal/sources/identity.go internal/sources/sources.go
//go:embed plugin/gopls/*[^t].go plugin/gopls/*[^s]?.go plugin/gopls/*[^e]??.go plugin/gopls/*[^_]????.go
var Source embed.FS
