package sources

import (
	"regexp"
	"strings"
)

// starred find what a line's identity leaves out, as their first group: what looks like a password,
// which a digest would let one guess at. Stored baselines hold those digests, so nothing here may
// change. ´ stands for a back quote.
var starred = compile(
	// scheme://user:password@, perhaps joined from several literals.
	`(?i)(?:postgres|postgresql|pgx[45]?)(?:\+\w+)?:[\\/]+[^:/\n]*:(.*?(?:@\S*)?)@`,
	// user:password@ in any other place.
	`:([^\s"´/:\\][^\s"´]*)@`,
	// A literal that stops after the password, or starts with it.
	`(?m)(?:://|["´])[\w.%-]*:([^\s"´@/]+)["´]\s*(?:\+|$)`,
	`(?m)(?:^\s*|\+\s*)["´]([^\s"´@:]+)@[\w.%-]*[:/"´]`,
	// password=value: quoted, in the next literal, or bare.
	`(?i)password\s*=\s*'((?:\\+.|[^'\\\n])*)`,
	`(?i)password\s*:?=\s*"((?:\\.|[^"\\\n])*)"`,
	`(?i)password\s*='?["´]\s*\+\s*["´]((?:\\.|[^"´\\\n])*)`,
	`(?im)password\s*=\s*((?:\\+.|[^\s'"´=])(?:\\+.|\S)*?)(?:["´][-+,;)}\]´]*)?(?:\s|$)`,
)

func compile(patterns ...string) []*regexp.Regexp {
	var compiled []*regexp.Regexp
	for _, pattern := range patterns {
		compiled = append(compiled, regexp.MustCompile(strings.ReplaceAll(pattern, "´", "`")))
	}
	return compiled
}

// notSecret is a verb, an SQL parameter, or a variable between two literals.
var notSecret = regexp.MustCompile(`^(?:%[sv]|\$\d|"?\s*\+\s*[\w.]+\s*\+\s*"?)$`)

// star replaces each byte of what may be a password with an asterisk.
func star(text string) string {
	redacted := []byte(text)
	for _, secret := range starred {
		for _, match := range secret.FindAllStringSubmatchIndex(text, -1) {
			if start, end := match[2], match[3]; !notSecret.MatchString(text[start:end]) {
				copy(redacted[start:], strings.Repeat("*", end-start))
			}
		}
	}
	return string(redacted)
}
