package dsn

import (
	"regexp"
	"slices"
	"strings"
)

// A Range is the bytes of a text from Start up to End.
type Range struct{ Start, End int }

// In each pattern, the group that matched is what is looked for.
var (
	// As in net/url, the password runs from the first colon to the last @. It may lack its
	// escapes, and a path cleaner may have been at the slashes. An @ in the value of a query is not the last.
	inURL    = regexp.MustCompile(`:[\\/]+[^\s:/\\\[]*:([^\n]*?(?:@[^\s?]*(?:\?[^\s=]*)?)?)@`)
	userinfo = regexp.MustCompile(`://([^\s:/]+)@`)
	inQuery  = regexp.MustCompile(`(?i)[?&](?:ssl)?password=([^\s&]*)`)
	inRole   = regexp.MustCompile(`(?i)\b(?:create|alter)\s+(?:role|user)\s[^;]*?\bpassword\s+(?:E?'((?:''|[^'])+)|(\x00+))`)
	// As in pgconn, a value starts at the first byte that is no space, be it an equals sign.
	inKeywords = regexp.MustCompile(`(?is)(?:^|[^\w?&.])(?:ssl|pg|postgres_)?password\s*=\s*(?:'((?:\\.|[^'\\])*)|((?:\\.|\S)+))`)
)

var (
	startsWithPort = regexp.MustCompile(`^(?:\d+[/?,:\s]|\x00[/?,])`)
	standIn        = regexp.MustCompile(`^(?:%(?:\[\d+\])?[svq]|\$\{\w+\}|\{\{[^}]*\}\})["` + "`" + `,)]*$`)
	sqlValue       = regexp.MustCompile(`^(?:\$[\d\x00]+|\?|[:@]\w+|\w+\(.*|\w+\.password),?$`)
	pairBefore     = regexp.MustCompile(`\b` + libpqKeys + `\s*=\s*(?:'[^']*'|\S*[^\s,])?[\s;]*$`)
	pairAfter      = regexp.MustCompile(`^'?\s+` + libpqKeys + `\s*=`)
	leadingPair    = regexp.MustCompile(`^(?:[\s\x00]?(?i:(?:ssl)?password)|.?(?:PG|POSTGRES_)PASSWORD)=`)
)

// Passwords returns where the passwords are in any text, which may have holes. Unless the text
// is certain to be of a connection string, "password=" counts only where it is written as in one.
func Passwords(text string, certain bool) []Range {
	return slices.DeleteFunc(Slots(text, certain), func(r Range) bool { return IsStandIn(r.in(text)) })
}

// IsStandIn reports whether a password is only the place for one: %s, ${NAME} or {{.Name}}.
func IsStandIn(password string) bool { return standIn.MatchString(password) }

// Slots is [Passwords] with the stand-ins. The ranges may overlap.
func Slots(text string, certain bool) []Range {
	keyed := keyedValues(text, certain)
	found := slices.Concat(urlPasswords(text), afterUsers(text, certain), keyed)
	for _, value := range keyed {
		if certain {
			found = append(found, overflow(text, value)...)
		} else {
			found = append(found, overflow(throughLine(text, value.End), value)...)
		}
	}
	if mentionsPassword(text) {
		found = append(found, values(inRole, text)...)
	}
	return found
}

// OwnSlots returns where the driver finds the password in a text that is, as a whole, a connection string with holes.
func OwnSlots(text string) []Range {
	return slices.DeleteFunc(append(urlPasswords(text), keyedValues(text, true)...), func(r Range) bool {
		return Judge(text[:r.Start]+"filled"+text[r.End:]) != Password
	})
}

// urlPasswords returns those of the URLs of any scheme.
func urlPasswords(text string) []Range {
	if !strings.Contains(text, "@") || !strings.Contains(text, ":/") && !strings.Contains(text, `:\`) {
		return nil
	}
	return slices.DeleteFunc(values(inURL, text), func(r Range) bool { return startsWithPort.MatchString(r.in(text)) })
}

// keyedValues returns what follows "password=", in a query or among keywords.
func keyedValues(text string, certain bool) []Range {
	if !mentionsPassword(text) {
		return nil
	}
	found := values(inQuery, text)
	for _, groups := range inKeywords.FindAllStringSubmatchIndex(text, -1) {
		if value := valueOf(groups); certain || isSetting(text, Range{groups[0], groups[1]}, value) {
			found = append(found, value)
		}
	}
	return found
}

func mentionsPassword(text string) bool {
	return strings.Contains(text, "assword") || strings.Contains(text, "ASSWORD")
}

// isSetting tells a pair of a connection string, or of the environment, from one of SQL or prose.
func isSetting(text string, pair, value Range) bool {
	const reach = 256 // of a neighbouring pair; it keeps the time linear
	before, after := text[max(pair.Start-reach, 0):pair.Start], text[pair.End:min(pair.End+reach, len(text))]
	if pairBefore.MatchString(before) || pairAfter.MatchString(after) && !strings.HasSuffix(value.in(text), ",") {
		return true
	}
	key := text[pair.Start:value.Start]
	return leadingPair.MatchString(key) && !sqlValue.MatchString(value.in(text)) &&
		(strings.Trim(before, " \t\n"+Hole) == "" || strings.Contains(key, "PASSWORD"))
}

// Userinfo returns where a URL has no colon before its @. A hole there may bring one, and a password.
func Userinfo(text string) []Range {
	if !strings.Contains(text, "@") {
		return nil
	}
	return values(userinfo, text)
}

// Mask returns a copy of text with asterisks in the ranges. Lines and columns stay as they are.
func Mask(text []byte, ranges []Range) []byte {
	masked := slices.Clone(text)
	for _, r := range ranges {
		for i := r.Start; i < min(r.End, len(text)); i++ {
			if text[i] != '\n' && text[i] != '\r' {
				masked[i] = '*'
			}
		}
	}
	return masked
}

func (r Range) in(text string) string { return text[r.Start:r.End] }

func values(pattern *regexp.Regexp, text string) []Range {
	var found []Range
	for _, groups := range pattern.FindAllStringSubmatchIndex(text, -1) {
		found = append(found, valueOf(groups))
	}
	return found
}

// valueOf returns the first group that took part in a match.
func valueOf(groups []int) Range {
	for groups = groups[2:]; groups[0] < 0; {
		groups = groups[2:]
	}
	return Range{groups[0], groups[1]}
}
