package conformance

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// offerLabel marks a finding in testdata/risks, and who is offered its edit.
var offerLabel = regexp.MustCompile(`// (\w+): (everyone|editor|nobody|silent)\b`)

func TestWhoIsOfferedAnEdit(t *testing.T) {
	module := scratch.New(t)
	names := copyTestdata(t, module, "risks")
	unattended := module.Lint(allRules)
	module.Host.AsksToFix = true
	inEditor := module.Lint(allRules)

	for _, name := range names {
		for i, line := range strings.Split(module.Read(name), "\n") {
			label := offerLabel.FindStringSubmatch(line)
			if label == nil {
				continue
			}
			find := func(byDir map[string][]finding.Finding) *finding.Finding {
				for _, f := range byDir[path.Dir(name)] {
					if f.Rule == label[1] && filepath.Base(f.Span.File) == path.Base(name) && f.Span.Start.Line == i+1 {
						return &f
					}
				}
				return nil
			}
			if got, message := offer(find(unattended), find(inEditor)); got != label[2] {
				t.Errorf("%s:%d: %s: got %s, want %s: %s", name, i+1, label[1], got, label[2], message)
			}
		}
	}
}

func offer(unattended, inEditor *finding.Finding) (to, message string) {
	switch {
	case unattended == nil || inEditor == nil:
		return "silent", ""
	case unattended.Message != inEditor.Message:
		return fmt.Sprintf("%q in the editor", inEditor.Message), unattended.Message
	case unattended.Fix != nil:
		return "everyone", unattended.Message
	case !strings.Contains(unattended.Message, "; "):
		return "no advice", unattended.Message
	case inEditor.Fix != nil:
		return "editor", unattended.Message
	}
	return "nobody", unattended.Message
}
