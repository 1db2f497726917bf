package analyzers_test

import (
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
)

// SARIF carries the pages, through Redact.
func TestRedactLeavesThePagesAlone(t *testing.T) {
	for _, rule := range append(analyzers.Rules(), analyzers.Audit) {
		redacted := strings.Split(analyzers.Redact(rule.Page), "\n")
		for i, line := range strings.Split(rule.Page, "\n") {
			if redacted[i] != line && !strings.Contains(line, "postgres://") {
				t.Errorf("%s: %s", rule.Name, redacted[i])
			}
		}
	}
}
