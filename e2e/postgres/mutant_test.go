//go:build linux

package postgres

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

var (
	sqlToken = regexp.MustCompile(`'[^']*'|"[^"]*"|\$?\d+(\.\d+)?|\w+|::|[-<>=@#]+|\S`)
	sqlName  = regexp.MustCompile(`^[a-z"]`) // the statements have their keywords in capitals
)

// A mutator makes the slips of someone who edits a statement.
type mutator struct {
	*rand.Rand

	vocabulary []string // the tokens of all the statements
}

func newMutator(statements []string, seed uint64) mutator {
	return mutator{rand.New(rand.NewPCG(seed, 0)), sqlToken.FindAllString(strings.Join(statements, " "), -1)}
}

func join(tokens []string) string { return strings.ReplaceAll(strings.Join(tokens, " "), " . ", ".") }

// mutants returns n different statements, each one or two slips from one of those given.
func mutants(statements []string, seed uint64, n int) (made []string) {
	m := newMutator(statements, seed)
	slips := []func([]string) []string{m.drop, m.insert, m.swap, m.misspell, m.rename, m.borrowName, m.requalify, m.dropItem, m.addItem}
	seen := map[string]bool{}
	for i := 0; len(made) < n; i++ {
		tokens := sqlToken.FindAllString(statements[i%len(statements)], -1)
		for range 1 + m.IntN(4)/3 {
			tokens = slips[m.IntN(len(slips))](tokens)
		}
		if text := join(tokens); !seen[text] && len(tokens) > 0 {
			made, seen[text] = append(made, text), true
		}
	}
	return made
}

// some returns the index of a token that fits, or else of any.
func (m mutator) some(tokens []string, fits func(string) bool) int {
	for _, i := range m.Perm(len(tokens)) {
		if fits(tokens[i]) {
			return i
		}
	}
	return m.IntN(len(tokens))
}

func (m mutator) name(tokens []string) int { return m.some(tokens, sqlName.MatchString) }

func (m mutator) drop(tokens []string) []string {
	i := m.IntN(len(tokens))
	if len(tokens) == 1 {
		return tokens
	}
	return slices.Delete(tokens, i, i+1)
}

func (m mutator) insert(tokens []string) []string {
	return slices.Insert(tokens, m.IntN(len(tokens)+1), m.vocabulary[m.IntN(len(m.vocabulary))])
}

func (m mutator) swap(tokens []string) []string {
	i := m.IntN(len(tokens))
	j := min(i+1, len(tokens)-1)
	tokens[i], tokens[j] = tokens[j], tokens[i]
	return tokens
}

func (m mutator) misspell(tokens []string) []string {
	i := m.name(tokens)
	at := m.IntN(len(tokens[i]))
	tokens[i] = tokens[i][:at] + string(rune('a'+m.IntN(26))) + tokens[i][at+m.IntN(2):]
	return tokens
}

// rename puts one of the statement's names in the place of another.
func (m mutator) rename(tokens []string) []string {
	tokens[m.name(tokens)] = tokens[m.name(tokens)]
	return tokens
}

func (m mutator) borrowName(tokens []string) []string {
	tokens[m.name(tokens)] = m.vocabulary[m.name(m.vocabulary)]
	return tokens
}

// requalify takes a name's qualifier away, or gives it one.
func (m mutator) requalify(tokens []string) []string {
	i := m.name(tokens)
	if i >= 2 && tokens[i-1] == "." {
		return slices.Delete(tokens, i-2, i)
	}
	return slices.Insert(tokens, i, tokens[m.name(tokens)], ".")
}

func (m mutator) dropItem(tokens []string) []string {
	if from, to := m.item(tokens); from > 0 {
		return slices.Delete(tokens, from, to)
	}
	return tokens
}

func (m mutator) addItem(tokens []string) []string {
	from, to := m.item(tokens)
	return slices.Insert(tokens, to, slices.Clone(tokens[from:to])...)
}

var (
	setOperators = []string{"UNION", "INTERSECT", "EXCEPT"}
	clauseStarts = append(strings.Fields("SELECT FROM JOIN ON USING WHERE GROUP HAVING ORDER LIMIT VALUES SET RETURNING"), setOperators...)
)

// item returns the extent of a comma and what follows it in its list.
func (m mutator) item(tokens []string) (from, to int) {
	from = m.some(tokens, func(token string) bool { return token == "," })
	depth := 0
	for to = from + 1; to < len(tokens); to++ {
		if depth += nesting(tokens[to]); depth < 0 || depth == 0 && (tokens[to] == "," || slices.Contains(clauseStarts, tokens[to])) {
			break
		}
	}
	return from, to
}

// hide puts a hole in the place of such tokens as a program builds apart: a part of one clause, or all up to the start of another.
// Their brackets match, and no name is parted from its dots or its brackets.
func (m mutator) hide(sql string) syntax.Template {
	tokens := sqlToken.FindAllString(sql, -1)
	isJoint := func(i int) bool {
		return i > 0 && i < len(tokens) && (slices.Contains([]string{".", "OVER"}, tokens[i]) || tokens[i] == "(" && sqlName.MatchString(tokens[i-1]) ||
			slices.Contains([]string{".", "LEFT", "RIGHT", "FULL", "CROSS", "NATURAL"}, tokens[i-1]))
	}
	startsClause := func(i int) bool {
		return i == len(tokens) || tokens[i] == ")" || slices.Contains(clauseStarts, tokens[i])
	}
	from := m.IntN(len(tokens) + 1)
	for isJoint(from) {
		from--
	}
	ends, depth, crosses := []int{from}, 0, false
	for i := from; i < len(tokens) && depth >= 0 && (depth > 0 || i == from || !slices.Contains(setOperators, tokens[i])); i++ {
		crosses = crosses || depth == 0 && startsClause(i)
		if depth += nesting(tokens[i]); depth == 0 && !isJoint(i+1) && (!crosses || startsClause(i+1)) {
			ends = append(ends, i+1)
		}
	}
	to := ends[min(m.IntN(len(ends)), m.IntN(len(ends)))]
	return syntax.Template(join(slices.Replace(tokens, from, to, syntax.TextHole)))
}

func nesting(token string) int {
	switch token {
	case "(", "[":
		return 1
	case ")", "]":
		return -1
	}
	return 0
}
