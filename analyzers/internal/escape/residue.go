package escape

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// ResidueOf returns what one of pgx's calls leaves behind on the server.
func ResidueOf(op model.Op, call ssa.CallInstruction) sqltext.Residue {
	switch {
	case op.Verb == model.Hijack, op.Batch != 0: // a session with a past; statements that were queued elsewhere
		return sqltext.Unread
	case op.Verb == model.Statement && op.SQL != 0:
		return residueOfText(piece{model.Pick(ssautil.Args(call), op.SQL), true}, map[piece]bool{})
	}
	return 0
}

// A piece is a part of a statement's text.
type piece struct {
	text  ssa.Value
	first bool
}

// residueOfText reads the constant pieces of a text. It is unread unless those tell the command.
func residueOfText(p piece, seen map[piece]bool) (residue sqltext.Residue) {
	if seen[p] {
		return 0
	}
	seen[p] = true
	for _, v := range ssautil.Sources(p.text) {
		sum, _ := v.(*ssa.BinOp)
		format, _ := v.(*ssa.Call)
		switch sql, constant := ssautil.String(v); {
		case constant && p.first:
			residue |= sqltext.ResidueOfStart(sql)
		case constant:
			residue |= sqltext.ResidueOfStart("SELECT " + sql)
		case sum != nil && sum.Op == token.ADD:
			residue |= residueOfText(piece{sum.X, p.first}, seen) | residueOfText(piece{sum.Y, false}, seen)
		case format != nil && ssautil.Calls(format, "fmt", "Sprintf"):
			residue |= residueOfText(piece{format.Call.Args[0], p.first}, seen)
		case p.first:
			residue |= sqltext.Unread
		}
	}
	return residue
}
