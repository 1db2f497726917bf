package driver

import (
	"errors"
	"fmt"
	"go/types"

	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/secrets"
)

// A record is what the first stage leaves in the cache. It depends on neither the settings nor the module view.
type record struct {
	Checkout project.Checkout // in which it was made

	Outline cache.Key          // of the package's own declarations
	Needs   []string           // the imports that those mention
	Facts   cache.Key          // of its attachment; empty if there are no facts
	Digests moduleview.Digests // of each of those
	Reads   []read
	Survey  *moduleview.Survey // without the digests
	Flow    secrets.Graph
	Traced  bool // Flow was asked for

	Diagnosis diagnosis
}

// An outcome is where a unit ends up.
type outcome struct {
	record
	facts   []byte // encoded
	err     error  // why it was not analysed
	crashed bool   // that is an analyzer's failure

	key cache.Key // of the record; empty if that cannot be cached

	apiKey cache.Key // stands for the unit in the keys of its importers; it changes with any type that they can see

	// Only a unit that was analysed in this run has these.
	types    *types.Package // nil if nothing imports it
	universe *universe      // of those
	suiteRun *suiteRun      // until the second stage takes it over
}

// errNoFiles is the error of a package that the go command has already faulted.
var errNoFiles = errors.New("no Go files")

func (r *run) settle(u *unit) *outcome {
	o := new(outcome)
	if o.err = r.resolve(u, o); o.err != nil {
		o.apiKey = cache.Hash("failed", u.ID)
	}
	return o
}

// resolve fills in an outcome from the cache, or else by analysis.
func (r *run) resolve(u *unit, o *outcome) error {
	var inputs []string
	for _, imported := range u.imports {
		theirs := imported.outcome()
		inputs = append(inputs, theirs.apiKey, theirs.Diagnosis.key())
	}
	if (len(u.Files) == 0 || u.Name == "") && u.Fault != "" {
		return errNoFiles
	}
	content, err := r.contentKey(u)
	if err != nil {
		return err
	}
	if !u.analysed() {
		o.apiKey = cache.Hash(append(inputs, "outline", content)...)
		return nil
	}
	if original := r.originalOf(u); original != nil {
		o.record, o.facts = original.outcome().record, original.outcome().facts
		o.Flow, o.apiKey = nil, r.apiKey(u, &o.record)
		return nil
	}
	key := cache.Hash(append(inputs, "record", content, r.suite.factsKey, fmt.Sprint(r.plainOf(u) != nil, u.isImportable()), r.moduleText(u.presentedModule()))...)
	cached, facts, key := lookUp[record](r, u, key)
	if o.key = key; cached != nil && (cached.Traced || r.untraced) && cached.moveTo(r.checkout) {
		o.record, o.facts, o.apiKey = *cached, facts, r.apiKey(u, cached)
		return nil
	}
	if u.ID != u.Path && r.covers(u) { // no view needs a test's package, whose syntax would wait for it in memory
		_, _ = r.moduleOf(u)
	}
	return r.analyse(u, o)
}

// contentKey identifies a unit's files, and all else that gives them their meaning but its imports.
func (r *run) contentKey(u *unit) (cache.Key, error) {
	parts := []string{r.identity(u), r.checkout.Portable(u.Dir)}
	if u.Fixed {
		return cache.Hash(append(parts, u.Files...)...), nil
	}
	for i, path := range u.Paths() {
		file, err := r.graph.Files.Read(path)
		if err != nil {
			return "", err
		}
		parts = append(parts, u.Files[i], string(file.Sum[:]))
	}
	return cache.Hash(parts...), nil
}

func (r *run) identity(u *unit) cache.Key {
	env := r.graph.Env
	return cache.Hash(u.ID, u.Name, u.Module.GoVersion, env["GOVERSION"], env["GOOS"], env["GOARCH"])
}

// apiKey identifies the types of an analysed unit, whatever its function bodies hold or import.
func (r *run) apiKey(u *unit, rec *record) cache.Key {
	parts := []string{"api", r.identity(u), rec.Outline}
	for _, path := range rec.Needs {
		if imported := u.importAt(path); imported != nil {
			parts = append(parts, imported.outcome().apiKey)
		}
	}
	return cache.Hash(parts...)
}

// analyse checks a unit's types, runs the analyzers that have facts, and caches the record.
func (r *run) analyse(u *unit, o *outcome) error {
	return r.withTypes(u, func(checked *checked) (err error) {
		o.Checkout, o.Diagnosis = r.checkout, r.diagnose(u, checked)
		suiteRun := r.newSuiteRun(u, checked)
		if err := suiteRun.describe(o); err != nil {
			o.crashed = true
			return err
		}
		if o.Reads = suiteRun.reads(); r.reports(u) && u.testVariant == nil {
			o.suiteRun = suiteRun
		}
		o.Traced = !r.untraced
		if o.Flow, err = r.traceText(u, checked); err != nil {
			return err
		}
		if u.isImportable() {
			api, err := r.wholeOutline(u, o.Diagnosis.BadSyntax)
			if err != nil {
				return err
			}
			o.Outline, o.Needs = cache.Hash(api.Digest(), string(checked.cDecls)), api.Imports
		}
		o.apiKey = r.apiKey(u, &o.record)
		if u.imported {
			o.types, o.universe = checked.types, checked.universe
		}
		if checked.ranCgo || checked.imports.damage == unrecorded { // C's headers are in no key
			o.key = ""
		} else {
			cache.StoreWith(r.cache, o.key, &o.record, o.facts)
		}
		return nil
	})
}
