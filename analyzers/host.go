package analyzers

import (
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A Host describes the driver that will run the analyzers.
type Host struct {
	ObeysNolint    bool // it applies //nolint itself, and would call the comment unused if we did
	RepeatsRelated bool // it prints related information as though it were another finding
	ShowsCategory  bool // it shows a finding's category, which can then point to the rule's page
	AsksToFix      bool // a person picks each fix, so it may offer those whose safety the code cannot show

	// Module, if set, returns the view of the module that holds a directory. It is called only for a package
	// that needs one. Without it, a call through an interface is followed only as far as the imports show.
	Module func(dir string) (*moduleview.Module, error)
	// Libraries, if set, takes the place of those of the settings, for the module in a directory.
	Libraries func(root string) Libraries
	// Also are further analyzers, such as [Coverage], that are to obey the settings. They come last.
	Also []*analysis.Analyzer
}

// New returns the analyzers of the rules that the settings turn on.
func New(settings Settings, host Host) ([]*analysis.Analyzer, error) {
	fixed, err := settings.plan()
	if err != nil {
		return nil, err
	}
	if host.Libraries == nil && len(settings.Libraries) > 0 {
		host.Libraries = settings.LibrariesOf
	}
	return host.assemble(fixed.on, func(pass *analysis.Pass) (*plan, error) { return fixed.forPackage(pass), nil }), nil
}

// NewPerPackage returns the analyzers of all rules, for a host that does not run
// in one project's directory. On each package they obey the settings that find
// gives for its directory; an error in those is reported at the package clause.
func NewPerPackage(find func(dir string) (Settings, error), host Host) []*analysis.Analyzer {
	defaults := sync.OnceValues(Settings{}.plan)
	if host.Libraries == nil {
		host.Libraries = func(root string) Libraries {
			settings, _ := find(root) // its error is reported as the package's
			return settings.LibrariesOf(root)
		}
	}
	return host.assemble(append(Rules(), Audit), func(pass *analysis.Pass) (*plan, error) {
		files := filesOf(pass)
		i := slices.IndexFunc(files, func(file *source.File) bool { return !file.Generated })
		if i < 0 || pass.Module != nil && pass.Module.Version != "" { // a dependency's settings are not the user's
			return defaults()
		}
		settings, err := find(filepath.Dir(files[i].Path()))
		if err != nil {
			return nil, err
		}
		return settings.plan()
	})
}

func filesOf(pass *analysis.Pass) source.Files { return pass.ResultOf[source.Analyzer].(source.Files) }

// planned is the planner's result. It holds the error, which would abort some hosts if returned.
type planned struct {
	*plan
	err      error
	failures *sync.Map // that some rule has reported: they share their analyses, and a host may run any of them
}

func (p planned) isNew(failure analysis.Diagnostic) bool {
	_, repeated := p.failures.LoadOrStore(incomplete.Gap{Pos: failure.Pos, Reason: failure.Message}, true)
	return !repeated
}

// assemble returns an analyzer for each rule, in order; Audit must be the last.
func (h Host) assemble(rules []*Rule, planFor func(*analysis.Pass) (*plan, error)) []*analysis.Analyzer {
	planner := &analysis.Analyzer{
		Name:       "pgxlintsettings",
		Doc:        "find the pgxlint settings that apply to a package",
		Requires:   []*analysis.Analyzer{source.Analyzer},
		ResultType: reflect.TypeFor[planned](),
		Run: func(pass *analysis.Pass) (any, error) {
			p, err := planFor(pass)
			return planned{p, err, new(sync.Map)}, nil
		},
	}
	var assembled []*analysis.Analyzer
	byRule := map[*Rule]*analysis.Analyzer{}
	for _, r := range rules {
		inner := r.Analyzer
		if r == Audit {
			inner = newAudit(byRule)
		} else if h.AsksToFix {
			inner = rule.NewAnalyzer(r, rule.Editor)
		}
		byRule[r] = h.configure(r, inner, planner)
		assembled = append(assembled, byRule[r])
	}
	schemas := schemaSetter(func(pass *analysis.Pass) *plan { return pass.ResultOf[planner].(planned).plan }, planner)
	assembled = h.WithModule(substitute(append(assembled, h.Also...), queries.Setting, schemas)...)
	if h.Libraries == nil {
		return assembled
	}
	return withLibraries(assembled, h.Libraries)
}

// configure returns a copy of inner that obeys the planner's result.
func (h Host) configure(r *Rule, inner, planner *analysis.Analyzer) *analysis.Analyzer {
	outer := *inner
	outer.Requires = append(slices.Clip(inner.Requires), planner)
	outer.Run = func(pass *analysis.Pass) (any, error) {
		p := pass.ResultOf[planner].(planned)
		if p.err != nil && r == Audit {
			for _, file := range filesOf(pass) {
				pass.Report(analysis.Diagnostic{Pos: file.Package, End: file.Name.End(), Category: FailureCategory, Message: "not analysed: " + Redact(p.err.Error())})
			}
		}
		if p.err != nil || !slices.Contains(p.on, r) {
			return rule.Result{}, nil
		}
		filtered := *pass
		filtered.Report = func(d analysis.Diagnostic) {
			file := filesOf(pass).At(d.Pos)
			if file != nil && (p.excludes(r, file.Path()) || !h.ObeysNolint && d.Category != FailureCategory && file.Nolint(d.Pos)) {
				return
			}
			if d.Category != FailureCategory || p.isNew(d) {
				pass.Report(h.present(r, d))
			}
		}
		return inner.Run(&filtered)
	}
	return &outer
}

func (h Host) present(r *Rule, d analysis.Diagnostic) analysis.Diagnostic {
	if h.RepeatsRelated {
		d.Related = nil
	}
	if h.ShowsCategory && d.Category == "" {
		d.Category = "pgxlint explain " + r.Name
	}
	return d
}
