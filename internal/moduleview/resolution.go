package moduleview

import (
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Reliance says all that a package took from the schemas. A migration changes the answer to
// every question about them, but leaves the meaning of most statements as it was.
type Reliance struct {
	Resolutions  []Resolution
	OtherAnswers string // to the questions that are not about a schema
}

// A Resolution is what a statement meant.
type Resolution struct {
	Selection string // its key
	Text      syntax.Template
	Digest    [sha256.Size]byte
}

// Resolve returns what a statement, which is read from a text, means under the module's schemas.
// Its error is for a selection that names no file.
func (v *View) Resolve(selection migration.Selection, text syntax.Template, statement *syntax.Statement) ([]*resolve.Result, error) {
	known, err := v.catalog(selection)
	results := known.Resolve(statement)
	resolution := Resolution{keyOf(selection), text, digestOf(results)}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.resolved[resolution], v.readsSchema = true, v.readsSchema || err != nil
	return results, err
}

// digestOf covers the exported fields, which are all that a rule can read.
func digestOf(results []*resolve.Result) [sha256.Size]byte {
	encoded, _ := json.Marshal(results) // they hold only plain data
	return sha256.Sum256(encoded)
}

// Reliance returns nil if the package has resolved no statement, or has read more of a schema than that.
func (v *View) Reliance() *Reliance {
	v.mu.Lock()
	resolutions, readsSchema := slices.Collect(maps.Keys(v.resolved)), v.readsSchema
	v.mu.Unlock()
	if len(resolutions) == 0 || readsSchema {
		return nil
	}
	m, _ := v.module()
	if m == nil {
		return nil
	}
	return &Reliance{resolutions, m.otherAnswers(v.Questions())}
}

func (m *Module) otherAnswers(questions []Question) string {
	return m.Answers(slices.DeleteFunc(slices.Clone(questions), func(q Question) bool { return q.Topic == ofSchema }))
}

// Upholds reports whether a package that asked some questions would conclude the same again.
func (m *Module) Upholds(r *Reliance, questions []Question) bool {
	return r != nil && m.otherAnswers(questions) == r.OtherAnswers && !slices.ContainsFunc(r.Resolutions, func(old Resolution) bool {
		known, err := m.Database(selectionOf(old.Selection)).Catalog()
		return err != nil || digestOf(known.Resolve(syntax.Read(old.Text))) != old.Digest
	})
}
