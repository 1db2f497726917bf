package rule

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Finding is one mistake.
type Finding struct {
	At      ast.Node
	Message string    // lower case; the style guide's IDs are appended
	Steps   []Step    // that lead to it
	Escape  token.Pos // where a leaked value gets away: the last step
	Remedy  Remedy
	// Covered are further places whose ignore comments count, as the start of a literal that the finding is inside.
	Covered []token.Pos
}

// A Step is a place on the way to a mistake.
type Step struct {
	Pos      token.Pos
	Message  string
	InCallee bool
}

// EscapeMessage is that of the step at which a leaked value gets away.
const EscapeMessage = "gets away here"

func (p *Pass) diagnostic(f Finding) analysis.Diagnostic {
	f.Message = p.withFarPlace(f)
	if f.Remedy.Advice != "" {
		f.Message += "; " + f.Remedy.Advice
	}
	diagnostic := analysis.Diagnostic{Pos: f.At.Pos(), End: f.At.End(), Message: f.Message + p.rule.Citation(), URL: p.rule.Analyzer.URL}
	for _, step := range append(slices.Clip(f.Steps), Step{Pos: f.Escape, Message: EscapeMessage}) {
		if step.Pos.IsValid() {
			diagnostic.Related = append(diagnostic.Related, analysis.RelatedInformation{Pos: step.Pos, Message: step.Message})
		}
	}
	// In a damaged package, an edit may take an import or a name that the unread code needs, and nothing could check it.
	if !p.files.At(f.At.Pos()).Cgo && !p.standing.Damaged {
		diagnostic.SuggestedFixes = f.Remedy.fixes(p.audience)
	}
	return diagnostic
}

// withFarPlace names the last step if that is in a callee, for a host that shows no steps. The place comes before any advice.
func (p *Pass) withFarPlace(f Finding) string {
	if len(f.Steps) == 0 || !f.Steps[len(f.Steps)-1].InCallee {
		return f.Message
	}
	at := p.Fset.PositionFor(f.Steps[len(f.Steps)-1].Pos, false)
	place := filepath.Base(at.Filename)
	if dir := filepath.Dir(at.Filename); dir != filepath.Dir(p.Fset.PositionFor(f.At.Pos(), false).Filename) {
		place = filepath.Base(dir) + "/" + place
	}
	fault, _, _ := strings.Cut(f.Message, "; ")
	return fmt.Sprintf("%s (see %s:%d)%s", fault, place, at.Line, f.Message[len(fault):])
}
