package provenance

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

var known = map[string]bool{"id": true}

func Tidy(text string) string { return strings.TrimSpace(text) } // want Tidy:`^passes \$0 to result 0$`

func Swap(a, b string) (string, string) { return b, Tidy(a) } // want Swap:`^passes \$1 to result 0; passes \$0 to result 1$`

func Escape(text string) string { return strings.ReplaceAll(text, "'", "''") }

func Names(row map[string]any) (names []string) { // want Names:`^passes keys of \$0 to result 0$`
	for name := range row {
		names = append(names, name)
	}
	return names
}

func Choose(name, fallback string) string { // want Choose:`^passes \$1 to result 0; tests \$0$`
	if known[name] {
		return name
	}
	return fallback
}

func Rename(name string) string { // want Rename:`^passes \$0 to result 0; tests \$0$`
	if name == "new" {
		return "id"
	}
	return name
}

// A caller that knew no better would take it for a test.
func Require(name string) error { // want Require:`^tests nothing$`
	if name == "" {
		return errors.New("no name")
	}
	return nil
}

func IsKnown(name string) bool { return known[name] }

func IsSorted(r *http.Request) bool { return IsKnown(r.FormValue("sort")) } // want IsSorted:`^tests the key sort$`

func Decode[Out, In any](r *http.Request) (in In) { // want Decode:`^decodes type 1$`
	json.NewDecoder(r.Body).Decode(&in)
	return in
}

func Loop(text string, n int) string { // want Loop:`^passes \$0 to result 0$`
	if n > 0 {
		return Loop(text, n-1)
	}
	return text
}
