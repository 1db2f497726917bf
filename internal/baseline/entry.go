package baseline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// An Entry identifies a finding without its line number or message, which change as code moves.
type Entry struct {
	File     string // relative, with slashes
	Function string // "-" outside functions
	Rule     string
	Code     string // a digest of the tokens on the finding's first line
}

// Identify returns the entry for a finding, with a path that starts at root.
func Identify(f finding.Finding, root string, files *sources.Files) Entry {
	return Entry{
		File:     project.Relative(root, f.Span.File),
		Function: cmp.Or(files.Function(f.Span), "-"),
		Rule:     f.Rule,
		Code:     digest(files.Line(f.Span.File, f.Span.Start.Line)),
	}
}

// digest leaves out spacing and comments.
func digest(line string) string {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(line)), []byte(line), nil, 0)
	hash := sha256.New()
	for {
		switch _, kind, text := tokens.Scan(); kind {
		case token.EOF:
			return fmt.Sprintf("%.6x", hash.Sum(nil))
		case token.SEMICOLON:
		default:
			hash.Write([]byte(cmp.Or(text, kind.String()) + " "))
		}
	}
}

// String returns the entry as a line of the file.
func (e Entry) String() string {
	file := strconv.Quote(e.File)
	if file[1:len(file)-1] == e.File && !strings.ContainsAny(e.File, " #") {
		file = e.File
	}
	return strings.Join([]string{file, e.Function, e.Rule, e.Code}, " ")
}

var entryLine = regexp.MustCompile(`^(".+"|[^"\s]\S*)\s+(\S+)\s+(\w+)\s+([0-9a-fA-F]{12})$`)

func parseEntry(line string) (Entry, bool) {
	fields := entryLine.FindStringSubmatch(line)
	if fields == nil {
		return Entry{}, false
	}
	e := Entry{File: fields[1], Function: fields[2], Rule: strings.ToLower(fields[3]), Code: strings.ToLower(fields[4])}
	var err error
	if e.File[0] == '"' {
		e.File, err = strconv.Unquote(e.File)
	}
	return e, err == nil
}
