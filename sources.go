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
//go:embed internal/config/*[^t].go internal/config/*[^s]?.go internal/config/*[^e]??.go internal/config/*[^_]????.go
//go:embed internal/dsn/*[^t].go internal/dsn/*[^s]?.go internal/dsn/*[^e]??.go internal/dsn/*[^_]????.go
//go:embed internal/moduleview/*[^t].go internal/moduleview/*[^s]?.go internal/moduleview/*[^e]??.go internal/moduleview/*[^_]????.go
//go:embed internal/glob/*[^t].go internal/glob/*[^s]?.go internal/glob/*[^e]??.go internal/glob/*[^_]????.go
//go:embed internal/driver/cache/*[^t].go internal/driver/cache/*[^s]?.go internal/driver/cache/*[^e]??.go internal/driver/cache/*[^_]????.go
//go:embed plugin/gopls/*[^t].go plugin/gopls/*[^s]?.go plugin/gopls/*[^e]??.go plugin/gopls/*[^_]????.go
var Source embed.FS
