package modules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sql/catalog"
)

// Schemas are those that some of a module's code is checked against.
type Schemas struct {
	analyzers.Schema
	*catalog.Catalog

	Module string // its directory
}

// Schemas returns those of each module under each entry of its settings.
func (p *Plan) Schemas(ctx context.Context) (all []Schemas, _ error) {
	for _, t := range p.targets {
		if t.Err != nil {
			return nil, t.Err
		}
		t.config.ShowsNoSource = true
		module, err := driver.Module(ctx, t.config)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", project.Relative(p.dir, t.Manifest()), err)
		}
		entries := t.settings.Schemas
		if !slices.ContainsFunc(entries, func(s analyzers.Schema) bool { return len(s.Paths) == 0 }) {
			entries = append([]analyzers.Schema{{}}, entries...)
		}
		for _, entry := range entries {
			known, err := module.Database(entry.Selection(cmp.Or(t.settings.Dir, t.Root))).Catalog()
			if err != nil {
				return nil, err
			}
			all = append(all, Schemas{entry, known, t.Root})
		}
	}
	return all, nil
}
