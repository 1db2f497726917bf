package escape

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// ResidueOf returns what one of pgx's calls leaves behind on the server.
func ResidueOf(op model.Op, call ssa.CallInstruction) sqltext.Residue {
	switch {
	case op.Verb == model.Hijack, op.Batch != 0, op.Version == model.Std && op.Verb == model.Statement && op.SQL == 0:
		// A session with a past; statements that were queued or prepared elsewhere.
		return sqltext.Unread
	case op.Verb == model.Statement && op.SQL != 0:
		return residueOfText(model.Pick(ssautil.Args(call), op.SQL))
	}
	return 0
}

// residueOfText reads the constant parts of a statement. It is unread unless those tell the command.
func residueOfText(sql ssa.Value) (residue sqltext.Residue) {
	for text, leads := range origin.Texts(sql) {
		if leads {
			residue |= sqltext.ResidueOfStart(text.String())
		} else {
			residue |= sqltext.ResidueOfStart("SELECT " + text.String())
		}
	}
	return residue
}
