package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/english"
	"github.com/pgxlint/pgxlint/internal/modules"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sql/catalog"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
)

// Schemas prints what was found, from which files, and what could not be replayed. Paths start at dir.
func Schemas(w io.Writer, dir string, all []modules.Schemas) error {
	var lines []string
	for _, schemas := range all {
		if len(all) > 1 {
			lines = append(lines, strings.TrimSuffix(fmt.Sprintf("For module %s, in %s", project.Relative(dir, schemas.Module), strings.Join(schemas.Paths, ", ")), ", in ")+":")
		}
		switch {
		case schemas.Off:
			lines = append(lines, "The schema is turned off.")
		case len(schemas.Databases) == 0:
			lines = append(lines, "No schema was found, so SQL is checked only in what needs none. The schema setting can name its files.")
		}
		for _, database := range schemas.Databases {
			lines = append(lines, describeDatabase(dir, database)...)
		}
	}
	for i, line := range lines {
		lines[i] = Printable(analyzers.Redact(line)) + "\n"
	}
	_, err := io.WriteString(w, strings.Join(lines, ""))
	return err
}

func describeDatabase(dir string, d catalog.Database) []string {
	name := project.Relative(dir, d.Name)
	if d.Refusal != "" {
		return []string{name + " is not used: " + d.Refusal}
	}
	relations := slices.SortedFunc(d.All(), func(a, b *schema.Relation) int { return cmp.Compare(qualified(a), qualified(b)) })
	lines := []string{fmt.Sprintf("%s has %s", name, english.Count(len(relations), "relation"))}
	for _, script := range d.Scripts {
		if line := "  read " + project.Relative(dir, script.Start.File); script.Refusal == "" && line != lines[len(lines)-1] {
			lines = append(lines, line)
		}
	}
	for _, relation := range relations {
		lines = append(lines, "  "+describeRelation(relation))
	}
	if len(d.Loose) > 0 {
		lines = append(lines, "  some DDL changes a table whose name is not known, so * and ON CONFLICT are not checked")
	}
	for _, skip := range d.Skips {
		lines = append(lines, fmt.Sprintf("  not replayed: %s:%d: %s", project.Relative(dir, skip.At.File), skip.At.Line, skip.Cause))
	}
	return lines
}

func qualified(r *schema.Relation) string {
	return strings.TrimPrefix(r.Namespace+"."+r.Name, schema.DefaultNamespace+".")
}

func describeRelation(r *schema.Relation) string {
	kind := "table"
	if r.IsView {
		kind = "view"
	}
	if r.Open {
		return fmt.Sprintf("%s %s, whose columns are not certain and are not checked", kind, qualified(r))
	}
	columns := make([]string, len(r.Columns))
	for i, c := range r.Columns {
		columns[i] = c.Name
	}
	return fmt.Sprintf("%s %s (%s)", kind, qualified(r), strings.Join(columns, ", "))
}
