package analyzers

import (
	"cmp"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// A Host describes the driver that will run the analyzers.
type Host struct {
	ObeysNolint    bool // it applies //nolint itself, and would call the comment unused if we did
	RepeatsRelated bool // it prints related information as though it were another finding
	ShowsCategory  bool // it shows a finding's category, which can then point to the rule's page
	AsksToFix      bool // a person picks each fix, so it may offer those whose safety the code cannot show
	FailsOnAny     bool // any finding fails its run, so it gets only those that [Settings.FailOn] covers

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
	return NewPerModule(map[string]Settings{OtherModules: settings}, host)
}

// OtherModules stands in [NewPerModule] for all that have no settings of their own. Without it they get the defaults.
const OtherModules = ""

// NewPerModule is [New] for a host that checks several modules at once. It takes their settings by their directory.
func NewPerModule(byRoot map[string]Settings, host Host) ([]*analysis.Analyzer, error) {
	settings := map[string]Settings{OtherModules: byRoot[OtherModules]}
	for root, own := range byRoot {
		if root != OtherModules {
			settings[project.Resolve(root)] = own
		}
	}
	keyOf := func(root string) string {
		if len(settings) > 1 {
			if _, own := settings[project.Resolve(root)]; own {
				return project.Resolve(root)
			}
		}
		return OtherModules
	}
	plans, on := map[string]*plan{}, []*Rule(nil)
	for _, root := range slices.Sorted(maps.Keys(settings)) {
		p, err := settings[root].planIn(cmp.Or(root, settings[root].Dir))
		if err != nil {
			return nil, err
		}
		plans[root], on = p, append(on, p.on...)
		if host.Libraries == nil && len(settings[root].Libraries) > 0 {
			host.Libraries = func(root string) Libraries { return settings[keyOf(root)].LibrariesOf(root) }
		}
	}
	rules := slices.DeleteFunc(append(Rules(), Audit), func(r *Rule) bool { return !slices.Contains(on, r) })
	return host.assemble(rules, func(pass *analysis.Pass) (*plan, error) {
		root := cmp.Or(pass.Module, new(analysis.Module)).Dir
		return plans[keyOf(root)].forModule(root), nil
	}), nil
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
		dir := filepath.Dir(files[i].Path())
		settings, err := find(dir)
		if err != nil {
			return nil, err
		}
		return settings.planIn(dir)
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
		filtered, tolerates := *pass, h.tolerance(r, p.plan, pass)
		filtered.Report = func(d analysis.Diagnostic) {
			isFailure := d.Category == FailureCategory
			switch file := filesOf(pass).At(d.Pos); {
			case file != nil && p.excludes(r, file.Path()):
			case isFailure && !p.isNew(d):
			case isFailure || file == nil:
				pass.Report(h.present(r, d))
			case file.Nolint(d.Pos):
				if h.ObeysNolint {
					pass.Report(h.present(r, d))
				}
			case !tolerates(file, d.Pos):
				pass.Report(h.present(r, d))
			}
		}
		return inner.Run(&filtered)
	}
	return &outer
}

// tolerance returns what tells the findings of a rule that the settings put up with. It must be asked of each once, in order.
func (h Host) tolerance(r *Rule, p *plan, pass *analysis.Pass) func(*source.File, token.Pos) bool {
	if harmless := h.FailsOnAny && !p.failOn.Covers(r); harmless || p.accepted == nil {
		return func(*source.File, token.Pos) bool { return harmless }
	}
	matcher := p.accepted.Matcher(sources.Reading(func(path string) []byte {
		content, err := pass.ReadFile(path)
		if err != nil { // the pass has cmd/cgo's copy
			content, _ = os.ReadFile(path) // or else its findings are new
		}
		return content
	}))
	return func(file *source.File, pos token.Pos) bool {
		at := pass.Fset.PositionFor(pos, file.Cgo)
		return matcher.Accepts(finding.Finding{Rule: r.Name, Span: finding.Span{File: file.Path(), Start: finding.Position{Line: at.Line, Column: at.Column}}})
	}
}

func (h Host) present(r *Rule, d analysis.Diagnostic) analysis.Diagnostic {
	if d.Message = Redact(d.Message); h.RepeatsRelated {
		d.Related = nil
	}
	for i := range d.Related {
		d.Related[i].Message = Redact(d.Related[i].Message)
	}
	if h.ShowsCategory && d.Category == "" {
		d.Category = "pgxlint explain " + r.Name
	}
	return d
}
