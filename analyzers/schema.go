package analyzers

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/internal/glob"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
)

// A Schema says which files build the database of some code. Where several apply, the last does.
type Schema struct {
	Paths []string // of that code, as in .gitignore; if none, all code
	Files []string // files, directories and shell patterns, in the order of their migrations
	Off   bool     // the code is checked against no schema
}

// Selection returns the schema's files, given the directory of the settings.
func (s Schema) Selection(dir string) migration.Selection {
	selection := migration.Selection{Off: s.Off}
	for _, file := range s.Files {
		selection.Paths = append(selection.Paths, project.Absolute(dir, file))
	}
	return selection
}

type plannedSchema struct {
	Schema

	patterns []glob.Pattern
}

func planSchemas(schemas []Schema) (planned []plannedSchema, _ error) {
	for _, schema := range schemas {
		patterns, err := parsePaths(schema.Paths)
		if err != nil {
			return nil, fmt.Errorf("schema: %w", err)
		}
		planned = append(planned, plannedSchema{schema, patterns})
	}
	return planned, nil
}

func (p *plan) schemaOf(file string) (selection migration.Selection) {
	if p == nil { // its error is reported
		return migration.Selection{Off: true}
	}
	for _, schema := range p.schemas {
		if len(schema.patterns) == 0 || p.covers(schema.patterns, file) {
			selection = schema.Selection(p.dir)
		}
	}
	return selection
}

// schemaSetter returns the analyzer that stands in for [queries.Setting].
func schemaSetter(planOf func(*analysis.Pass) *plan, requires ...*analysis.Analyzer) *analysis.Analyzer {
	setter := *queries.Setting
	setter.Requires = requires
	setter.Run = func(pass *analysis.Pass) (any, error) { return queries.SchemaOf(planOf(pass).schemaOf), nil }
	return &setter
}
