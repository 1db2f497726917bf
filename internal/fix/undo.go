package fix

import (
	"bytes"
	"go/ast"
	"go/token"
	"sort"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// undo returns the fixed file with the declarations at some offsets of Before as they were.
// A fix stays within a declaration and the imports, so the other fixes are whole without them.
// If one needs an import that the fixes removed, the whole file is as it was.
func (c Change) undo(offsets []int) []byte {
	before, after := declarations(c.Before), declarations(c.After)
	if len(before) != len(after) {
		return c.Before
	}
	var edits []finding.Edit
	for _, offset := range offsets {
		i := sort.Search(len(before), func(i int) bool { return before[i].Start > offset }) - 1
		if i < 0 {
			return c.Before
		}
		edits = append(edits, finding.Edit{Start: after[i].Start, End: after[i].End, Text: before[i].Text})
	}
	partial := tidy(c.After, apply(c.After, edits))

	had, has, needs := imported(c.Before), imported(partial), qualifiers(parse(partial))
	for name := range had {
		if needs[name] && !has[name] {
			return c.Before
		}
	}
	return partial
}

// declarations divides what follows the imports, each part starting on the line of a declaration.
func declarations(content []byte) []finding.Edit {
	file := parse(content)
	var parts []finding.Edit
	for _, decl := range file.Decls {
		if general, ok := decl.(*ast.GenDecl); !ok || general.Tok != token.IMPORT {
			parts = append(parts, finding.Edit{Start: bytes.LastIndexByte(content[:decl.Pos()-file.FileStart], '\n') + 1})
		}
	}
	for i, end := len(parts)-1, len(content); i >= 0; i, end = i-1, parts[i].Start {
		parts[i].End, parts[i].Text = end, string(content[parts[i].Start:end])
	}
	return parts
}

func imported(content []byte) map[string]bool {
	names := map[string]bool{}
	for _, spec := range parse(content).Imports {
		names[importName(spec)] = true
	}
	return names
}
