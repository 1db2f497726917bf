// Package pgxlint carries the source of the analyzers inside the command, so that
// it can build them into gopls with neither a published module nor a clone at hand.
package pgxlint

import "embed"

// Source is the part of this module that plugin/gopls needs to compile.
//
//go:embed go.mod go.sum analyzers internal/config/*.go internal/dsn/*.go internal/glob/*.go internal/driver/cache/*.go plugin/gopls/*.go
var Source embed.FS
