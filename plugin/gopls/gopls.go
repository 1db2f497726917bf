// Package gopls supplies the analyzers that `pgxlint install-gopls` builds into gopls.
package gopls

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/hostview"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
)

// Analyzers returns the analyzers for one gopls process.
func Analyzers() []*analysis.Analyzer {
	// gopls keys its disk cache on the analyzers' names and knows nothing of our
	// settings files. A name that is new whenever they have changed has the open
	// packages checked afresh. Their dependencies stay cached, since only analyzers
	// with facts count toward those keys.
	settings := resumeSettings(cache.File("gopls epoch"))
	hostview.Prepare()
	all := analyzers.NewPerPackage(settings.find, analyzers.Host{ShowsCategory: true, AsksToFix: true, Module: module, Libraries: librariesOf})
	runDespiteErrors(all)
	return append(all, hostview.Marker(settings.Name))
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

// Stamp returns what gopls must add to the cache key of an open package in the module that holds dir. It changes
// when a saved file changes what the analyzers were told of that module, its settings or its baseline. Those
// cannot wait for a restart, as a pull changes them, and gopls does not let an analyzer change its name.
func Stamp(dir string) string {
	settings, err := config.Find(dir)
	return trackerOf(dir).Stamp() + record(dir, settings, err)
}

// FactsStamp returns what gopls must add to the cache key of every package of the module in a directory, open or not.
func FactsStamp(root string) string { return librariesOf(root).Digest() }

var libraries sync.Map // by a module's root; read once, so that a key and the facts under it agree

func librariesOf(root string) analyzers.Libraries {
	known, ok := libraries.Load(root)
	if !ok {
		known, _ = libraries.LoadOrStore(root, hostview.SettingsLibraries(root))
	}
	return known.(analyzers.Libraries)
}

func module(dir string) (*moduleview.Module, error) { return trackerOf(dir).Module(dir) }

var trackers sync.Map // by a module's root

func trackerOf(dir string) *hostview.Tracker {
	root := project.Nearest(dir, "go.mod")
	tracker, known := trackers.Load(root)
	if !known {
		finder := &hostview.Finder{Tags: hostview.SettingsTags, Libraries: librariesOf, Read: hostview.Read}
		tracker, _ = trackers.LoadOrStore(root, hostview.NewTracker(cache.File("gopls view "+root), finder))
	}
	return tracker.(*hostview.Tracker)
}
