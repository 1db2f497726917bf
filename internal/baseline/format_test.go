package baseline

import (
	"maps"
	"strings"
	"testing"
)

var sample = Baseline{
	{"db/db.go", "Open", "poolnew", "0123456789ab"}:         2,
	{"#a b/\"счёт\"\n.go", "T.M", "txleak", "ba9876543210"}: 1,
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	text := sample.String()
	for _, saved := range []string{
		text,
		strings.ReplaceAll(text, "\n", "\r"),
		"\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n\r\n"),
		"\n" + strings.ReplaceAll(text, " Open ", "\tOpen   ") + "# a note",
	} {
		if got, _, err := parse(saved); err != nil || !maps.Equal(got, sample) {
			t.Errorf("%q: got %v, %v", saved, got, err)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "1: not a baseline",
		"# pgxlint baseline v3\n":        "1: this pgxlint reads only",
		header + "\n\n<<<<<<< HEAD\n":    "3: unresolved merge conflict",
		header + "\ndb.go Open txleak 0": "2: expected a file",
	} {
		if _, _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// FuzzParse checks that whatever is read survives being written and read again.
func FuzzParse(f *testing.F) {
	f.Add(sample.String())
	f.Add(header + "\n\"\\x00\" - a ABCDEF012345")
	f.Fuzz(func(t *testing.T, text string) {
		first, _, err := parse(text)
		if err != nil {
			return
		}
		if second, _, err := parse(first.String()); err != nil || !maps.Equal(first, second) {
			t.Errorf("%q is written as %q, which reads as %v, %v", text, first, second, err)
		}
	})
}
