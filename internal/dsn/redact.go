package dsn

import "regexp"

// inMessage finds what a message may have cut up or quoted past recognition.
var inMessage = []*regexp.Regexp{
	regexp.MustCompile(`(?i)` + schemes + `:[\\/]+[^:/\n]*:(.*?(?:@\S*)?)@`),
	regexp.MustCompile(`(?:^|[\s"'=])\w+:([^\s"/:\\][^\s"/]*)@`),
	regexp.MustCompile(`(?i)password=(?:'((?:\\+.|[^'\\\n])*)|((?:\\+.|[^\s"])+))`),
}

// Redact replaces each byte of what may be a password in a message with an asterisk.
func Redact(text string) string {
	found := Passwords(text, false)
	for _, pattern := range inMessage {
		found = append(found, values(pattern, text)...)
	}
	return string(Mask([]byte(text), found))
}
