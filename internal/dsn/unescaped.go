package dsn

import (
	"regexp"
	"strings"
)

// A password that lacks its escapes does not show where it ends. For masking, it runs to the last place at which it could.

var (
	urlStart  = regexp.MustCompile(`(?i)\b` + schemes + `(?:\+\w+)?:[\\/]+`)
	ipv6      = regexp.MustCompile(`\[[[:xdigit:]]*$`)
	mayBePort = regexp.MustCompile(`^(?:[%${<]|[\d\x00]*(?:[/?,.:)\s"'` + "`" + `]|$))`)

	nextPair     = regexp.MustCompile(`^'?(?:[\s&;]*(?:\x00|$)|[\s&]+[\w.]+\s*=)`)
	nextLibpqKey = regexp.MustCompile(`[\s&]+` + libpqKeys + `\s*=|$`)
)

// afterUsers returns all that may be a password in the URLs of a text. One that is certain is a URL whatever its scheme.
func afterUsers(text string, certain bool) (found []Range) {
	if certain {
		if _, rest, ok := strings.Cut(text, "://"); ok {
			found = appendAfterUser(found, text, len(text)-len(rest))
		}
	}
	if !strings.Contains(text, ":/") && !strings.Contains(text, `:\`) {
		return found
	}
	for _, start := range urlStart.FindAllStringIndex(text, -1) {
		if len(found) == 0 || start[1] > found[len(found)-1].End {
			found = appendAfterUser(found, throughLine(text, start[1]), start[1])
		}
	}
	return found
}

// appendAfterUser takes a URL that goes on to the end of the text, from where its user would start.
func appendAfterUser(found []Range, text string, from int) []Range {
	user, rest, ok := strings.Cut(text[from:], ":")
	if !ok || ipv6.MatchString(user) {
		return found
	}
	start := len(text) - len(rest)
	if at := strings.LastIndexByte(rest, '@'); at >= 0 {
		return append(found, Range{start, start + at})
	}
	if strings.ContainsAny(user, "@/= ") || mayBePort.MatchString(rest) {
		return found
	}
	return append(found, Range{start, len(text)}) // the host is cut off, or is joined on later
}

// overflow returns what follows the value of a password's key, unless that is the next pair or nothing:
//
//	password=top secret host=db
func overflow(text string, value Range) []Range {
	if IsStandIn(value.in(text)) {
		return nil
	}
	rest := text[value.End:]
	if opensQuote := strings.HasPrefix(strings.TrimLeft(value.in(text), `\`), `"`); !opensQuote && nextPair.MatchString(rest) {
		return nil
	}
	return []Range{{value.End, value.End + nextLibpqKey.FindStringIndex(rest)[0]}}
}

// throughLine returns a text up to the end of the line that an offset is in.
func throughLine(text string, offset int) string {
	line, _, _ := strings.Cut(text[offset:], "\n")
	return text[:offset+len(line)]
}
