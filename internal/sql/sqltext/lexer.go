// Package sqltext answers the questions about SQL that the parser cannot: those about a
// fragment, a script with psql's commands, another dialect, or the markers that a driver replaces.
package sqltext

import (
	"iter"
	"slices"
	"strings"
)

type kind uint8

const (
	blank  kind = iota // white space or a comment
	word               // a keyword, an unquoted name or a number
	name               // a quoted name
	text               // a string in any of its forms
	param              // $1
	symbol             // any other byte
)

type token struct {
	kind kind
	text string
	at   int // its offset
}

func (t token) end() int { return t.at + len(t.text) }

// is reports whether t is one of the given keywords or symbols, in any letter case.
func (t token) is(options ...string) bool {
	return slices.ContainsFunc(options, func(option string) bool {
		return len(option) == len(t.text) && strings.EqualFold(option, t.text)
	})
}

// unquoted returns a name or a plain string as PostgreSQL folds the names of settings.
func (t token) unquoted() string { return strings.ToLower(strings.Trim(t.text, `"'`)) }

// A statement is the tokens between two semicolons, without blanks.
type statement []token

// at returns the i'th token, or a blank beyond either end.
func (s statement) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{}
	}
	return s[i]
}

// command returns the first keyword, which parentheses may precede.
func (s statement) command() token {
	return s.at(slices.IndexFunc(s, func(t token) bool { return !t.is("(") }))
}

func (s statement) has(options ...string) bool {
	return slices.ContainsFunc(s, func(t token) bool { return t.is(options...) })
}

// tokens yields all of sql, blanks too.
func tokens(sql string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for at := 0; at < len(sql); {
			t := next(sql[at:])
			if t.at = at; !yield(t) {
				return
			}
			at = t.end()
		}
	}
}

// numbered yields the tokens of sql but blanks and semicolons, each with the index of its statement among those
// that are not empty. A routine's BEGIN ATOMIC body is part of its CREATE.
func numbered(sql string) iter.Seq2[int, token] {
	return func(yield func(int, token) bool) {
		var first, last token // blank between statements
		index, depth := -1, 0 // the depth of that body, and of each CASE in it
		for t := range tokens(sql) {
			switch {
			case t.kind == blank || t.text == ";" && depth > 0:
				continue
			case t.text == ";":
				first = token{}
				continue
			case first.kind == blank:
				first, index = t, index+1
			case t.is("atomic") && last.is("begin") && first.is("create"), depth > 0 && t.is("case"):
				depth++
			case depth > 0 && t.is("end"):
				depth--
			}
			if last = t; !yield(index, t) {
				return
			}
		}
	}
}

// split returns the statements of sql that are not empty.
func split(sql string) (statements []statement) {
	for i, t := range numbered(sql) {
		if i == len(statements) {
			statements = append(statements, make(statement, 0, min(len(sql)/4, usualTokens)))
		}
		statements[i] = append(statements[i], t)
	}
	return statements
}

// usualTokens is as many as most statements have.
const usualTokens = 64

// next returns the token that s starts with. What is left open runs to the end.
func next(s string) token {
	switch c := s[0]; {
	case isSpace(c):
		return token{kind: blank, text: s[:span(s, 0, isSpace)]}
	case strings.HasPrefix(s, "--"):
		return token{kind: blank, text: s[:span(s, 0, func(c byte) bool { return c != '\n' && c != '\r' })]}
	case strings.HasPrefix(s, "/*"):
		return token{kind: blank, text: s[:commentEnd(s)]}
	case c == '"':
		return token{kind: name, text: s[:quoteEnd(s, 0, false)]}
	case c == '\'':
		return token{kind: text, text: s[:quoteEnd(s, 0, false)]}
	case strings.HasPrefix(s, "E'"), strings.HasPrefix(s, "e'"):
		return token{kind: text, text: s[:escapedEnd(s)]}
	case c == '$':
		return dollar(s)
	case isWordByte(c):
		return token{kind: word, text: s[:span(s, 0, func(c byte) bool { return isWordByte(c) || c == '$' })]}
	}
	return token{kind: symbol, text: s[:1]}
}

// dollar returns the parameter, dollar-quoted string or lone sign that s starts with.
func dollar(s string) token {
	if end := span(s, 1, isDigit); end > 1 {
		return token{kind: param, text: s[:end]}
	}
	end := span(s, 1, isWordByte)
	if end == len(s) || s[end] != '$' {
		return token{kind: symbol, text: s[:1]}
	}
	_, rest, _ := strings.Cut(s[end+1:], s[:end+1])
	return token{kind: text, text: s[:len(s)-len(rest)]}
}

// quoteEnd returns the end of the quotation that opens at s[open].
func quoteEnd(s string, open int, backslashes bool) int {
	for i := open + 1; i < len(s); i++ {
		switch {
		case backslashes && s[i] == '\\', s[i] == s[open] && i+1 < len(s) && s[i+1] == s[open]:
			i++
		case s[i] == s[open]:
			return i + 1
		}
	}
	return len(s)
}

// escapedEnd returns the end of an E string, with the strings on later lines that continue it.
func escapedEnd(s string) int {
	end := quoteEnd(s, 1, true)
	for {
		open := span(s, end, isSpace)
		if open == len(s) || s[open] != '\'' || !strings.ContainsAny(s[end:open], "\r\n") {
			return end
		}
		end = quoteEnd(s, open, true)
	}
}

// commentEnd returns the end of a block comment; these nest.
func commentEnd(s string) int {
	depth := 0
	for i := 0; i+1 < len(s); i++ {
		switch s[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			depth, i = depth-1, i+1
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(s)
}

func span(s string, from int, in func(byte) bool) int {
	for from < len(s) && in(s[from]) {
		from++
	}
	return from
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c >= 0x80 || isDigit(c)
}
