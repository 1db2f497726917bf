package syntax

import (
	"errors"
	"strings"
)

// A budget is how many tokens the parser may yet read for one statement, over all its tries.
type budget int

const (
	maxTokens     budget = 4 * maxSize
	bytesPerToken        = 16 // for text that has few, such as a long string
)

var errTooHard = errors.New("it would take too long to parse")

// spend books one parse of a text, before it starts: it cannot be stopped.
//
// The parser tries some brackets in several ways, so their nesting costs exponential time: a query once for
// each bracket right before it, and twice what follows VALUES or a function that has two forms.
func (b *budget) spend(sql string) error {
	*b -= budget(len(sql) / bytesPerToken)
	tries := []budget{1} // in each open bracket
	previous, opened := "", budget(0)
	for token := tokenAfter(sql, 0); token.Start < len(sql) && *b >= 0; token = tokenAfter(sql, token.End) {
		word, last := sql[token.Start:token.End], len(tries)-1
		*b -= tries[last]
		switch step := nesting(word); {
		case step > 0 && isOneOf(previous, "substring", "overlay", "json_object"):
			tries = append(tries, 2*tries[last])
		case step > 0:
			tries = append(tries, tries[last])
		case step < 0:
			tries = tries[:max(last, 1)]
		case opened > 0 && isOneOf(word, "values"):
			tries[last] *= opened + 1
		case opened > 0 && isOneOf(word, "select", "with", "table"):
			tries[last] *= opened
		}
		if previous, opened = word, opened+1; word != "(" {
			opened = 0
		}
	}
	if *b < 0 {
		return errTooHard
	}
	return nil
}

func isOneOf(token string, words ...string) bool {
	for _, word := range words {
		if strings.EqualFold(token, word) {
			return true
		}
	}
	return false
}
