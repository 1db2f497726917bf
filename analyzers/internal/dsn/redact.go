package dsn

import (
	"regexp"
	"strings"
)

// secrets find a password, as their first group, in a connection string or in
// the piece of one that a line of Go holds. ´ stands for a back quote.
var secrets = compile(
	// scheme://user:password@, perhaps joined from several literals.
	`(?i)`+schemes+`(?:\+\w+)?:[\\/]+[^:/\n]*:(.*?(?:@\S*)?)@`,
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

// Redact replaces each byte of what may be a password with an asterisk.
func Redact(text string) string {
	redacted := []byte(text)
	for _, secret := range secrets {
		for _, match := range secret.FindAllStringSubmatchIndex(text, -1) {
			if start, end := match[2], match[3]; !notSecret.MatchString(text[start:end]) {
				copy(redacted[start:], strings.Repeat("*", end-start))
			}
		}
	}
	return string(redacted)
}
