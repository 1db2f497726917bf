// Package dsn recognises PostgreSQL connection strings, and finds their passwords.
package dsn

import (
	"cmp"
	"regexp"
	"strings"
)

// Hole stands for a part of a string that is known only at run time.
const Hole = "\x00"

// A Verdict says what a string gives away.
type Verdict uint8

// The verdicts.
const (
	Harmless Verdict = iota // no connection string, or a template without a password
	Address                 // a complete connection string that names a host, user or database
	Password                // a connection string or a template with its password
)

// maxLength spares the patterns the long templates and documents that programs embed.
const maxLength = 4096

// Judge returns what text, taken as a whole, gives away.
func Judge(text string) Verdict {
	if len(text) > maxLength || !strings.Contains(text, "://") && strings.Count(text, "=") < 2 {
		return Harmless
	}
	text = strings.TrimSpace(text)
	if !opening.MatchString(text) {
		return Harmless
	}
	text = withHoles(text)
	settings := parseURL(text)
	if settings == nil {
		settings = parseKeywords(text)
	}
	host := cmp.Or(settings["host"], settings["hostaddr"])
	onSocket := strings.HasPrefix(host, "/") || strings.HasPrefix(strings.ToUpper(host), "%2F")
	switch password := settings["password"]; {
	case isSpelledOut(password), isSpelledOut(settings["sslpassword"]):
		return Password
	case password != "", strings.ContainsAny(text, Hole+doubtful), onSocket && settings["user"] == "":
		return Harmless
	case cmp.Or(host, settings["user"], settings["dbname"], settings["database"]) != "":
		return Address
	}
	return Harmless
}

// IsPassword reports whether a text that is used as a password is one, and no placeholder or mask.
func IsPassword(text string) bool { return len(text) <= maxLength && isSpelledOut(withHoles(text)) }

// IsScheme reports whether a URL with this scheme is a connection string.
func IsScheme(text string) bool { return scheme.MatchString(text) }

// doubtful stands for what is a placeholder by itself, but also turns up inside passwords: the $w0rd of pa$$w0rd.
const doubtful = "\x01"

func withHoles(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		switch {
		case escape.MatchString(match):
			return match
		case punctuation.MatchString(match):
			return doubtful
		}
		return Hole
	})
}

func isSpelledOut(password string) bool {
	return password != "" && !strings.Contains(password, Hole) && !masked.MatchString(password)
}

const (
	schemes   = `(?:postgres|postgresql|pgx[45]?)`
	libpqKeys = `(?:host|hostaddr|port|dbname|database|user|password|passfile|service|options|` +
		`ssl[a-z]+|connect_timeout|application_name|client_encoding|target_session_attrs|channel_binding|gssencmode)`
)

var (
	scheme  = regexp.MustCompile(`^` + schemes + `$`)
	opening = regexp.MustCompile(`^(?:` + schemes + `://|\w+\s*=|[%$\x00{])`)

	// escape is listed first in placeholder, so that the "%40s" of "p%40ss" is no verb.
	escape      = regexp.MustCompile(`^%(?:%|[[:xdigit:]]{2})$`)
	placeholder = regexp.MustCompile(`%%|%[[:xdigit:]]{2}|%[A-Z_]+%|%[-+#.\d]*(?:\[\d+\])?[sdvqx]` +
		`|\$?\{\{[^}]*\}\}|\$?\{[^}]*\}|\$\(\w+\)|\B\$\w+|<[\w .-]+>|\[[:@/?&]?[g-zG-Z][^\]]*\]|\[[[:alpha:]_-]+\]|\*{3,}|\.{3}|…`)
	punctuation = regexp.MustCompile(`^(?:\$\w|[<\[]|\{[^{])`)
	masked      = regexp.MustCompile(`^"?(?:\x01.*|[xX]{3,}|\*+|\?|(?i:redacted|hidden|masked)|")"?$`)

	// A URL parser would refuse holes, several hosts and a password that lacks its escapes.
	urlForm     = regexp.MustCompile(`^` + schemes + `://(?:([^\s:/?]*)(?::(\S*))?@)?([^\s/?@()\\|^]*)(?:/([^\s?]*))?(?:\?(\S*))?$`)
	keywordPair = regexp.MustCompile(`^(?:([a-zA-Z_][\w.]*)\s*=\s*'((?:\\.|[^'\\])*)'\s*|` +
		`(?:[\x00\x01]+|([a-zA-Z_][\w.]*)\s*=(?:([^\s'](?:\\.|\S)*)|\s+((?:\\.|[^\s='"])+)|))(?:\s+|$))`)
	libpqKey = regexp.MustCompile(`^` + libpqKeys + `$`)
	port     = regexp.MustCompile(`^[\d\x00\x01,]*$`)
)

// parseURL returns the settings of a postgres:// URL, or nil.
func parseURL(text string) map[string]string {
	parts := urlForm.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	settings := map[string]string{"user": parts[1], "password": parts[2], "host": parts[3], "dbname": parts[4]}
	for pair := range strings.SplitSeq(parts[5], "&") {
		key, value, _ := strings.Cut(pair, "=")
		settings[key] = value
	}
	return settings
}

// parseKeywords returns the settings of "key=value key=value", or nil unless two keys are libpq's.
func parseKeywords(text string) map[string]string {
	settings := map[string]string{}
	for text != "" {
		pair := keywordPair.FindStringSubmatch(text)
		if pair == nil {
			return nil
		}
		key, value := pair[1]+pair[3], pair[2]+pair[4]+pair[5]
		if strings.HasPrefix(pair[4], `"`) && !strings.HasSuffix(key, "password") {
			return nil // pgconn would keep the quotes, so this is another format
		}
		if libpqKey.MatchString(key) {
			settings[key] = value
		}
		text = text[len(pair[0]):]
	}
	// A comma after a value marks a log line or a SET clause. Among several hosts it leaves a port to its default.
	listed := strings.HasSuffix(settings["host"], ",") || strings.HasSuffix(settings["user"], ",") ||
		strings.HasSuffix(settings["port"], ",") && !strings.Contains(settings["host"], ",")
	if len(settings) < 2 || listed || !port.MatchString(settings["port"]) {
		return nil
	}
	return settings
}
