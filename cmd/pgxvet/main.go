// Pgxvet runs pgxlint's rules on the stock multichecker. It also serves as go vet -vettool.
package main

import (
	"flag"
	"log"

	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
)

func main() {
	flag.Func("V", "print the version for go vet, and exit", printVersion)
	multichecker.Main(analyzers.NewPerPackage(findSettings, analyzers.Host{RepeatsRelated: true})...)
}

// findSettings lets the multichecker's -RULE flags turn on what the settings leave off.
func findSettings(dir string) (analyzers.Settings, error) {
	settings, err := config.Find(dir)
	if err != nil {
		log.Fatal(analyzers.Redact(err.Error())) // as a finding, it could be switched off by a flag
	}
	flag.Visit(func(f *flag.Flag) {
		if named, _ := analyzers.Lookup(f.Name); len(named) == 1 && f.Value.String() == "true" {
			settings.Selections = append(settings.Selections, analyzers.Selection{Enable: []string{f.Name}})
		}
	})
	return settings, nil
}
