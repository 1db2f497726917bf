// Package repair makes a file with syntax errors parse, by blanking the declarations that have them.
//
// The parser's own recovery will not do: after a brace too few it takes the rest of the file for one
// function, and after one too many it ends the function early. So this goes by the layout that gofmt
// gives, in which a declaration starts in the first column and nothing inside one does.
package repair

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
)

// Source returns src with all that stays at its offset, and the offset of each part that was
// blanked: a function's body or, failing that, a whole declaration. The result is nil
// if the package clause is at fault.
func Source(src []byte) (repaired []byte, blanked []int) {
	repaired = slices.Clone(src)
	starts := declarationStarts(repaired)
	if len(starts) == 0 || !bytes.HasPrefix(repaired[starts[0]:], []byte("package")) {
		return nil, nil
	}
	for i, start := range starts {
		end := len(repaired)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		part := repaired[start:end]
		if i == 0 {
			if _, err := parser.ParseFile(token.NewFileSet(), "", repaired[:end], parser.SkipObjectResolution); err == nil {
				continue
			}
			clause := bytes.IndexByte(part, '\n') + 1 // the fault may lie after it
			blank(part[clause:])
			blanked = append(blanked, start+clause)
		} else if offset, faulty := mend(part); faulty {
			blanked = append(blanked, start+offset)
		}
	}
	if _, err := parser.ParseFile(token.NewFileSet(), "", repaired, parser.SkipObjectResolution); err != nil {
		return nil, nil
	}
	return repaired, blanked
}

// Lost returns src with only what a repair has taken from it, at its offset. No carriage return is left for a scanner to drop.
func Lost(src, repaired []byte) []byte {
	lost := bytes.ReplaceAll(src, []byte("\r"), []byte(" "))
	if len(repaired) == len(src) {
		for i := range src {
			if src[i] == repaired[i] {
				blank(lost[i : i+1])
			}
		}
	}
	return lost
}

// declarationStarts returns the offsets of the keywords in the first column that can start one.
func declarationStarts(src []byte) (starts []int) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(src))
	s.Init(file, src, nil, 0)
	for {
		switch pos, tok, _ := s.Scan(); tok {
		case token.EOF:
			return starts
		case token.PACKAGE, token.IMPORT, token.CONST, token.TYPE, token.VAR, token.FUNC:
			if offset := file.Offset(pos); len(starts) == 0 || src[offset-1] == '\n' {
				starts = append(starts, offset)
			}
		}
	}
}

// mend blanks what it must of one declaration, and returns where that begins.
func mend(part []byte) (offset int, faulty bool) {
	brace, err := parse(part)
	if err == nil {
		return 0, false
	}
	code := part[:endOfCode(part)]
	if 0 < brace && brace < len(code) {
		inside := code[brace+1:]
		blank(inside)
		if last := bytes.LastIndexByte(inside, ' '); last >= 0 {
			inside[last] = '}'
			if _, err := parse(part); err == nil {
				return brace, true
			}
		}
	}
	blank(code)
	if _, err := parse(part); err != nil { // as after a comment that is not closed
		blank(part)
	}
	return 0, true
}

// parse returns the offset of the brace that opens the body, if the part starts with a function that has one.
func parse(part []byte) (brace int, err error) {
	const clause = "package p;"
	file, err := parser.ParseFile(token.NewFileSet(), "", append([]byte(clause), part...), parser.AllErrors|parser.SkipObjectResolution)
	if len(file.Decls) > 0 {
		if fn, ok := file.Decls[0].(*ast.FuncDecl); ok && fn.Body != nil {
			brace = int(fn.Body.Lbrace-file.FileStart) - len(clause)
		}
	}
	return brace, err
}

// endOfCode leaves out the comments that follow a declaration: they belong to the next.
func endOfCode(part []byte) int {
	offset, end := 0, 0
	for line := range bytes.Lines(part) {
		if offset += len(line); !bytes.HasPrefix(line, []byte("//")) && len(bytes.TrimSpace(line)) > 0 {
			end = offset
		}
	}
	return end
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
