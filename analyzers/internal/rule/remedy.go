package rule

import (
	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
)

// A Remedy is how a finding is mended. The zero value offers nothing.
type Remedy struct {
	Risk

	Title string
	Edits []analysis.TextEdit
}

// A Risk is the reason why an edit may not be applied unattended. The zero value is none.
type Risk struct {
	Advice string // what to do instead; it ends the finding's message
	level  riskLevel
}

type riskLevel uint8

const (
	none riskLevel = iota
	unproven
	harmful
)

// Unproven is the risk of an edit whose safety the code cannot show. Only an editor offers it, where a person chooses.
func Unproven(advice string) Risk { return Risk{advice, unproven} }

// Harmful is the risk of an edit that the code shows to be wrong, or that cannot be written. No host offers it.
func Harmful(advice string) Risk { return Risk{advice, harmful} }

// Manual is the remedy that has no edit.
func Manual(advice string) Remedy { return Remedy{Risk: Harmful(advice)} }

// Worst returns the first of the gravest risks.
func Worst(risks ...Risk) Risk {
	var worst Risk
	for _, risk := range risks {
		if risk.level > worst.level {
			worst = risk
		}
	}
	return worst
}

// An Audience is who applies the fixes.
type Audience uint8

// The audiences.
const (
	Unattended Audience = iota // a -fix flag applies them all
	Editor                     // a person picks each one
)

// fixes returns what a diagnostic carries for an audience.
func (r Remedy) fixes(audience Audience) []analysis.SuggestedFix {
	if len(r.Edits) == 0 || edit.Overlap(r.Edits) || r.level == harmful || r.level == unproven && audience == Unattended {
		return nil
	}
	return []analysis.SuggestedFix{{Message: r.Title, TextEdits: r.Edits}}
}
