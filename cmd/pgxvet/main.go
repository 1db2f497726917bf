// Pgxvet runs pgxlint's rules on the stock multichecker. It also serves as go vet -vettool.
package main

import (
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/pgxlint/pgxlint/analyzers"
)

func main() {
	var all []*analysis.Analyzer
	for _, rule := range analyzers.Rules() {
		all = append(all, rule.Analyzer)
	}
	multichecker.Main(all...)
}
