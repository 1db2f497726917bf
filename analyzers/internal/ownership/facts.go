package ownership

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Exports is a package's fact. It repeats what it needs of its imports' facts,
// for vet and gopls show only those of direct imports.
type Exports struct {
	Program    Program
	MethodSets []*MethodSet // sorted by type
}

// AFact makes Exports a fact.
func (*Exports) AFact() {}

func (*Exports) String() string { return "exports" }

func (p *Package) importedSummary(obj types.Object) *Summary {
	summary, known := p.imported[obj]
	if !known {
		if summary = new(Summary); obj.Pkg() == nil || !p.pass.ImportObjectFact(obj, summary) {
			summary = nil
		}
		p.imported[obj] = summary
	}
	return summary
}

// export publishes the summaries that other packages can call, and the method sets that those need.
func (p *Package) export() {
	if p.pass.Pkg.Name() == "main" {
		return
	}
	needed := map[string]*MethodSet{}
	for _, f := range p.Functions {
		if declared := ssautil.Declared(f.Decl); declared != nil && declared.Exported() {
			p.publish(declared, p.summaries[f.Decl], needed)
		}
	}
	for method := range p.calls.AbstractMethods() {
		if method.Exported() {
			p.publish(method, p.soleMethod(nil, method), needed)
		}
	}
	for _, member := range p.init.Pkg.Members {
		if variable, ok := member.(*ssa.Global); ok && ssautil.IsType(variable.Type(), "go.uber.org/fx", "Option") && token.IsExported(variable.Name()) {
			p.publish(variable.Object(), p.moduleSummary(nil, variable), needed)
		}
	}
	exports := &Exports{Program: p.Program}
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if needed[name] != nil {
			exports.MethodSets = append(exports.MethodSets, needed[name])
		}
	}
	p.pass.ExportPackageFact(exports)
}

func (p *Package) publish(obj types.Object, summary *Summary, needed map[string]*MethodSet) {
	if summary != nil {
		p.prepareForExport(summary, needed)
		p.pass.ExportObjectFact(obj, summary)
	}
}

func (p *Package) prepareForExport(summary *Summary, needed map[string]*MethodSet) {
	for i, e := range summary.Effects {
		if e.Verb == model.Create && p.MakesPerMethod(e.Subject) {
			summary.Effects[i].How |= Settled
		}
	}
	for _, node := range summary.Nodes {
		for _, name := range node.Boxed {
			if _, seen := needed[name]; seen {
				continue
			}
			set := p.methodSet(name)
			if needed[name] = set; set == nil {
				continue
			}
			for _, method := range set.Methods {
				if method.Summary != nil {
					p.prepareForExport(method.Summary, needed)
				}
			}
		}
	}
}
