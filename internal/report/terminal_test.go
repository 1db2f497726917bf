package report_test

import (
	"crypto/sha256"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/report"
	"github.com/pgxlint/pgxlint/internal/sources"
)

func TestTerminalShowsOnlyCodeThatWasAnalysed(t *testing.T) {
	f := finding.Finding{Span: span(1, 1, 2)}
	f.Span.File = "p.go"
	result := &driver.Result{Findings: []finding.Finding{f}, Sums: map[string][sha256.Size]byte{"p.go": sha256.Sum256([]byte("analysed"))}}
	for code, want := range map[string]bool{"analysed": true, "edited": false} {
		var out strings.Builder
		err := report.Terminal(&out, &report.Report{Result: result, Sources: sources.New(map[string][]byte{"p.go": []byte(code)})})
		if err != nil || strings.Contains(out.String(), code) != want {
			t.Errorf("got %v and:\n%s", err, out.String())
		}
	}
}
