package page

import (
	"fmt"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
)

//go:generate go test -run=TestReferenceIsCurrent -update

const preamble = `<!-- Generated from analyzers/*/page.md by "go generate ./internal/page". Do not edit. -->

# Rules

| Group | Meaning | Default | In test code |
|---|---|---|---|
| bug | Wrong at run time | on | reports |
| policy | The style guide | on | silent |
| strict | Good practice that many correct programs skip | off | silent |

The name ` + "`guide`" + ` selects the policy rules and the strict ones that take the [style guide](guide.md) to the letter.

Test code is a ` + "`_test.go` file or a file that uses `testing` for more than `testing.Testing`" + `. No rule reports in a generated file.

| Rule | Group | Fix | Summary |
|---|---|---|---|
`

// Reference returns an index of the rules, then their pages. A page's anchor is its rule's name.
func Reference(rules []*analyzers.Rule) (string, error) {
	var index, pages strings.Builder
	for _, rule := range rules {
		page, err := Parse(rule.Page)
		if err != nil {
			return "", fmt.Errorf("%s: %w", rule.Name, err)
		}
		fix := ""
		if page.HasFix {
			fix = "yes"
		}
		fmt.Fprintf(&index, "| [%s](#%[1]s) | %s | %s | %s |\n", rule.Name, rule.Group, fix, rule.Summary())

		fmt.Fprintf(&pages, "\n## %s\n\nGroup: %s.", rule.Name, rule.Group)
		if len(rule.IDs) > 0 {
			fmt.Fprintf(&pages, " Style guide: %s.", strings.Join(rule.IDs, ", "))
		}
		pages.WriteString("\n\n" + strings.ReplaceAll(rule.Page, "\n## ", "\n### "))
	}
	return preamble + index.String() + pages.String(), nil
}
