// Package gopls supplies the analyzers that `pgxlint install-gopls` builds into gopls.
package gopls

import (
	"crypto/rand"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
)

// Analyzers returns the analyzers for one gopls process.
func Analyzers() []*analysis.Analyzer {
	// gopls keys its disk cache on the analyzers' names and knows nothing of our
	// settings files, nor do we until it opens a package. A name that is new in each
	// process has the open packages checked afresh. Their dependencies stay cached,
	// since only analyzers with facts count toward those keys.
	session := &analysis.Analyzer{
		Name: "pgxlint" + rand.Text(),
		Doc:  "keep findings made under earlier pgxlint settings out of this session",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	return append(analyzers.NewPerPackage(config.Find, analyzers.Host{ShowsCategory: true}), session)
}
