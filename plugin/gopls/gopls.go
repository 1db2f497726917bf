// Package gopls supplies the analyzers that `pgxlint install-gopls` builds into gopls.
package gopls

import (
	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver/cache"
)

// Analyzers returns the analyzers for one gopls process.
func Analyzers() []*analysis.Analyzer {
	// gopls keys its disk cache on the analyzers' names and knows nothing of our
	// settings files. A name that is new whenever they have changed has the open
	// packages checked afresh. Their dependencies stay cached, since only analyzers
	// with facts count toward those keys.
	current := resumeEpoch(cache.File("gopls epoch"))
	marker := &analysis.Analyzer{
		Name: "pgxlint" + current.name,
		Doc:  "keep findings made under earlier pgxlint settings out of the editor",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	all := analyzers.NewPerPackage(current.find, analyzers.Host{ShowsCategory: true, AsksToFix: true})
	runDespiteErrors(all)
	return append(all, marker)
}

// runDespiteErrors keeps the findings in place while some function is half typed.
// gopls shows the errors themselves, so the analyzers pass over that function in silence.
func runDespiteErrors(all []*analysis.Analyzer) {
	for _, a := range all {
		if !a.RunDespiteErrors {
			a.RunDespiteErrors = true
			runDespiteErrors(a.Requires)
		}
	}
}
