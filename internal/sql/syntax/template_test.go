package syntax

import (
	"errors"
	"strings"
	"testing"
)

// read takes a format of Sprintf's.
func read(format string) *Statement {
	return Read(Template(strings.NewReplacer("%s", TextHole, "%d", NumberHole).Replace(format)))
}

func TestHolesAreFilled(t *testing.T) {
	for _, c := range []struct {
		format, text string
		isOpen       bool
	}{
		{"SELECT a FROM t LIMIT %d", "SELECT a FROM t LIMIT 1", false},
		{"SELECT a FROM t_%d WHERE b = '%s' -- %s", "SELECT a FROM t_? WHERE b = '?' -- ?", false},
		{"SELECT a FROM t WHERE b = $%d", "SELECT a FROM t WHERE b = $1", false},
		{"SELECT a FROM %s.t", "SELECT a FROM ?.t", true},
		{"SELECT a FROM t %s", "SELECT a FROM t , ?", true},
		{"SELECT a, %s max(b) FROM t", "SELECT a, ?, max(b) FROM t", true},
		{"INSERT INTO t %s VALUES (1)", "INSERT INTO t (?) VALUES (1)", true},
		{"UPDATE t SET %s WHERE a %s 1", "UPDATE t SET ? = 0 WHERE a = 1", true},
		{"SELECT a FROM t LIMIT 1 %s", "SELECT a FROM t LIMIT 1", true},
		{"%s SELECT a FROM t", "WITH ? AS (SELECT) SELECT a FROM t", true},
		{"SELECT EXISTS (%s)", "SELECT EXISTS ( WITH ? AS (SELECT) SELECT ? )", true},
	} {
		s := read(c.format)
		if text := strings.Join(strings.Fields(strings.ReplaceAll(s.Text, holeName, "?")), " "); s.Err != nil || text != c.text || s.IsOpen() != c.isOpen {
			t.Errorf("%s: got %q, open %t, %v", c.format, text, s.IsOpen(), s.Err)
		}
	}
}

func TestOnlyWhatNoFillingMendsIsRefused(t *testing.T) {
	for format, want := range map[string]bool{
		"SELECT a, FROM t WHERE %s":                     true,
		"SELECT f(a,) FROM t WHERE b IN (%s)":           true,
		"SELECT a FROM t WHERE b = '%s' AND LIMIT %d":   true,
		"SELECT a FROM t WHERE %s AND LIMIT 1":          false,
		"SELECT a FROM t ORDER %s":                      false,
		"SELECT substring(a FROM 1 %s 3) FROM t":        false,
		"SELECT * FROM (VALUES (1), (2, %s false)) v":   false,
		"(SELECT a FROM t LIMIT 1 %s) UNION (SELECT 1)": false,
	} {
		s := read(format)
		if _, got := errors.AsType[*Error](s.Err); got != want {
			t.Errorf("%s: got %#v", format, s.Err)
		}
	}
}

func TestMarkersOfDriversAreParsedAndKept(t *testing.T) {
	const sql = "SELECT a ? 'k' FROM t WHERE b = @name AND c = ? AND d = $2"
	s := read(sql)
	var markers []string
	for _, m := range s.Markers {
		markers = append(markers, s.Text[m.Start:m.End])
	}
	if got := strings.Join(markers, " "); s.Err != nil || s.Text != sql || got != "@name ? $2" {
		t.Errorf("got %q with the markers %q, and %v", s.Text, got, s.Err)
	}
}

func TestOffsetsLeadBackToTheTemplate(t *testing.T) {
	const template = "SELECT a, " + TextHole + " FROM t WHERE b = " + NumberHole + " AND c"
	s := Read(template)
	for _, word := range []string{"a", "FROM", "c"} {
		if got, want := s.InTemplate(s.Find(word, 0)), strings.Index(template, word); got != want {
			t.Errorf("%s is at %d, want %d", word, got, want)
		}
	}
	if got, want := s.InTemplate(strings.Index(s.Text, holeName)), strings.Index(template, TextHole); got != want {
		t.Errorf("the hole is at %d, want %d", got, want)
	}
}

func TestWhatIsNearAHole(t *testing.T) {
	s := read("SELECT a, b IS DISTINCT FROM c FROM t WHERE t . d %s AND e IN (SELECT f %s ANY (g) FROM u)")
	for word, want := range map[string]bool{"a": false, "c": false, "d": true, "e": false, "f": true, "g": false} {
		if got := s.TouchesHole(s.Find(word, 0)); got != want {
			t.Errorf("%s touches a hole: %t", word, got)
		}
	}
	if s.HasHoleInList(s.Find("a", 0)) || !s.HasHoleInList(s.Find("f", 0)) {
		t.Error("only the second list has a hole")
	}
}

func TestTheSearchForFillingsIsBounded(t *testing.T) {
	for _, format := range []string{
		"SELECT a FROM t WHERE " + strings.Repeat("a %s $1 AND ", maxOpenHoles+1) + "true",
		"SELECT a" + strings.Repeat(", a", 50000) + " FROM t WHERE " + strings.Repeat("a %s $1 AND ", maxOpenHoles) + "true",
	} {
		s := read(format)
		if _, isRefused := errors.AsType[*Error](s.Err); isRefused || s.Err == nil {
			t.Errorf("%.60s: got %#v, want a skip", format, s.Err)
		}
	}
}
