package sqltext

import "strings"

// Passwords returns what a CREATE or an ALTER gives a role or a user mapping as its password, however it is quoted.
func Passwords(sql string) (spans []Span) {
	if !strings.Contains(strings.ToLower(sql), "password") {
		return nil
	}
	for _, s := range split(sql) {
		isOfRole := false
		for i, t := range s {
			isOfRole = isOfRole || t.is("role", "user", "group") && s.at(i-1).is("create", "alter")
			switch {
			case t.quoting() == InBody && !isOfRole: // as of a DO block
				start := t.at + strings.IndexByte(t.text[1:], '$') + 2
				for _, inner := range Passwords(t.content()) {
					spans = append(spans, Span{start + inner.Start, start + inner.End})
				}
			case !isOfRole || !s.at(i-1).is("password") || t.is("null") || t.kind == param:
			case len(t.text) > 2 && strings.ContainsAny(t.text[:1], `'"`) && t.text[0] == t.text[len(t.text)-1]:
				spans = append(spans, Span{t.at + 1, t.end() - 1})
			default:
				spans = append(spans, Span{t.at, t.end()})
			}
		}
	}
	return spans
}
