package conformance

import (
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

// Each case is correct once its "@" is taken out.
func TestCodeThatDoesNotParseMayExplainAnError(t *testing.T) {
	cases := map[string]string{
		"method": `
type E struct{ err error }
func (e *E) Error() string { return e.err.Error() }
func (e *E) Unwrap(@) error { return e.err }
func Missing(row pgx.Row) bool { return errors.Is(&E{row.Scan()}, pgx.ErrNoRows) }`,
		"caller": `
func gone(err error) bool { return err == sql.ErrNoRows }
func Old(row *sql.Row) bool {
	@
	return gone(row.Scan())
}
func New(row pgx.Row) bool { return gone(row.Scan()) }`,
		"variable": `
var errMissing error
func init() {
	@
	errMissing = pgx.ErrNoRows
}
func empty(rows pgx.Rows) error {
	if err := rows.Err(); err != nil {
		return err
	}
	return errMissing
}
func Missing(rows pgx.Rows) bool { return errors.Is(empty(rows), pgx.ErrNoRows) }`,
	}
	const header = `
import ("database/sql"; "errors"; "github.com/jackc/pgx/v5")
var _, _ = sql.ErrNoRows, errors.New
`
	module := scratch.New(t)
	copyTestdata(t, module, "errnorows/plain")
	for name, source := range cases {
		module.Write("unparsed/"+name+"/a.go", "package "+name+header+strings.ReplaceAll(source, "@", ":= :=")+"\n")
	}
	result := module.Run(allRules)
	for _, f := range result.Findings {
		if strings.Contains(f.Span.File, "unparsed") {
			t.Errorf("%s:%d: %s (%s)", f.Span.File, f.Span.Start.Line, f.Message, f.Rule)
		}
	}
	if len(result.IllTyped) == 0 {
		t.Error("no function is skipped")
	}
}
