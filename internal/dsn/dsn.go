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
	text = placeholder.ReplaceAllStringFunc(text, func(match string) string {
		if escape.MatchString(match) {
			return match
		}
		return Hole
	})
	settings := parseURL(text)
	if settings == nil {
		settings = parseKeywords(text)
	}
	host := cmp.Or(settings["host"], settings["hostaddr"])
	onSocket := strings.HasPrefix(host, "/") || strings.HasPrefix(strings.ToUpper(host), "%2F")
	switch password := settings["password"]; {
	case password != "" && !strings.Contains(password, Hole) && !masked.MatchString(password):
		return Password
	case password != "", strings.Contains(text, Hole), onSocket && settings["user"] == "":
		return Harmless
	case cmp.Or(host, settings["user"], settings["dbname"], settings["database"]) != "":
		return Address
	}
	return Harmless
}

const (
	schemes   = `(?:postgres|postgresql|pgx[45]?)`
	libpqKeys = `(?:host|hostaddr|port|dbname|database|user|password|passfile|service|options|` +
		`ssl[a-z]+|connect_timeout|application_name|client_encoding|target_session_attrs|channel_binding|gssencmode)`
)

var (
	opening = regexp.MustCompile(`^(?:` + schemes + `://|\w+\s*=|[%$\x00{])`)

	// escape is listed first in placeholder, so that the "%40s" of "p%40ss" is no verb.
	escape      = regexp.MustCompile(`^%(?:%|[[:xdigit:]]{2})$`)
	placeholder = regexp.MustCompile(`%%|%[[:xdigit:]]{2}|%[A-Z_]+%|%[-+#.\d]*(?:\[\d+\])?[sdvqx]` +
		`|\$?\{\{[^}]*\}\}|\$?\{[^}]*\}|\$\(\w+\)|\B\$\w+|<[\w .-]+>|\[[:@/?&]?[g-zG-Z][^\]]*\]|\[[[:alpha:]_-]+\]|\*{3,}|\.{3}|…`)
	masked = regexp.MustCompile(`^(?:[xX]{3,}|\*+|\?|(?i:redacted))$`)

	// A URL parser would refuse holes, several hosts and a password that lacks its escapes.
	urlForm     = regexp.MustCompile(`^` + schemes + `://(?:([^\s:/?]*)(?::(\S*))?@)?([^\s/?@()\\|^]*)(?:/([^\s?]*))?(?:\?(\S*))?$`)
	keywordPair = regexp.MustCompile(`^(?:\x00+|([a-zA-Z_][\w.]*)\s*=(?:\s*'((?:\\.|[^'\\])*)'|([^\s'"]\S*)|\s+([^\s='"]+)|))(?:\s+|$)`)
	libpqKey    = regexp.MustCompile(`^` + libpqKeys + `$`)
	port        = regexp.MustCompile(`^(?:[\d\x00]+(?:,[\d\x00]+)*)?$`)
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
		if libpqKey.MatchString(pair[1]) {
			settings[pair[1]] = pair[2] + pair[3] + pair[4]
		}
		text = text[len(pair[0]):]
	}
	// A comma after a value marks a log line or a SET clause.
	listed := strings.HasSuffix(settings["host"], ",") || strings.HasSuffix(settings["user"], ",")
	if len(settings) < 2 || listed || !port.MatchString(settings["port"]) {
		return nil
	}
	return settings
}
