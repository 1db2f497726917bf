// Package page reads the rules' pages, and joins them into the rule reference.
package page

import (
	"errors"
	"fmt"
	"strings"
)

// headings are the sections of every page, in order.
var headings = []string{"What", "Why", "Wrong", "Right", "Leaves alone", "Fix"}

// A Page is what the tests and the reference need of a rule's page.
type Page struct {
	Wrong, Right string // Go declarations, with no package clause or imports
	HasFix       bool
}

// Parse reads a page, and reports how it departs from the fixed form.
func Parse(markdown string) (Page, error) {
	parts := strings.Split(markdown, "\n## ")
	if summary := strings.TrimSpace(parts[0]); !strings.HasSuffix(summary, ".") || strings.Contains(summary, "\n\n") {
		return Page{}, fmt.Errorf("the summary %q is not one paragraph that ends in a full stop", summary)
	}
	if len(parts)-1 != len(headings) {
		return Page{}, fmt.Errorf("%d sections, want %q", len(parts)-1, headings)
	}
	var page Page
	for i, want := range headings {
		heading, body, _ := strings.Cut(parts[i+1], "\n")
		if body = strings.TrimSpace(body); heading != want || body == "" {
			return Page{}, fmt.Errorf("section %d must be %q, and not empty", i+1, want)
		}
		var err error
		switch heading {
		case "Wrong":
			page.Wrong, err = goBlock(body)
		case "Right":
			page.Right, err = goBlock(body)
		case "Fix":
			page.HasFix = !strings.HasPrefix(body, "None")
		}
		if err != nil {
			return Page{}, fmt.Errorf("%s: %w", heading, err)
		}
	}
	return page, nil
}

func goBlock(section string) (string, error) {
	parts := strings.Split(section, "```")
	if len(parts) != 3 || !strings.HasPrefix(parts[1], "go\n") {
		return "", errors.New("want exactly one Go code block")
	}
	return strings.TrimPrefix(parts[1], "go\n"), nil
}
