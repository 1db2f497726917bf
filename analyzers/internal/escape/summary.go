package escape

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// A Summary says what a function does with its arguments, and whether it is a plain source of a resource.
// A function without one is unknown code.
type Summary struct {
	Params  []Use           // a receiver first
	Genuine bool            // as in [Reach]
	Residue sqltext.Residue // of the statements that it sends on the resource that it returns
}

// A Use is what a function does with one argument.
type Use struct {
	Hold    Hold
	Results uint64 // that may be derived from it
	Residue sqltext.Residue
}

// A Hold is how long a function may need an argument.
type Hold uint8

// The holds.
const (
	Unknown  Hold = iota // it goes to code that cannot be read
	Borrowed             // until the function returns
	Kept                 // for longer
)

// AFact makes a Summary a fact.
func (*Summary) AFact() {}

func (s *Summary) String() string {
	var parts []string
	for _, use := range s.Params {
		part := [...]string{Unknown: "unknown", Borrowed: "borrowed", Kept: "kept"}[use.Hold]
		if use.Results != 0 {
			part += fmt.Sprintf(" and in results %b", use.Results)
		}
		parts = append(parts, part)
	}
	if s.Genuine {
		parts = append(parts, "genuine")
	}
	return strings.Join(parts, ", ")
}

// A summariser works out each summary on first need.
type summariser struct {
	summaries *calls.Summaries[Summary]
	leaks     map[ssa.Instruction]bool // the calls that obtain a resource which is then left open
}

func newSummariser(pass *analysis.Pass, log *incomplete.Log) *summariser {
	s := &summariser{leaks: map[ssa.Instruction]bool{}}
	s.summaries = calls.NewSummaries(pass, log, calls.Domain[Summary]{OfBody: s.summarise})
	return s
}

func (s *summariser) summarise(fn *ssa.Function) Summary {
	summary := Summary{Params: make([]Use, len(fn.Params))}
	for i, param := range fn.Params {
		if !isPlain(param.Type()) {
			summary.Params[i] = s.follow(fn, param).use()
		}
	}
	summary.Genuine, summary.Residue = s.returnsGenuine(fn)
	if !summary.Genuine && !slices.ContainsFunc(summary.Params, func(use Use) bool { return use.Hold != Unknown }) {
		return Summary{}
	}
	return summary
}

func (s *summariser) useOf(fn *types.Func, arg int) Use {
	if params := s.summaries.Of(fn).Params; arg < len(params) {
		return params[arg]
	}
	return Use{}
}

func (r *Reach) use() Use {
	use := Use{Hold: Borrowed, Results: r.results, Residue: r.Residue}
	if r.Kept != nil || r.LeftOpen != nil {
		use.Hold = Kept
	} else if len(r.Lent) > 0 {
		use.Hold = Unknown
	}
	return use
}

// reachOf follows all the results of a call: beside a resource, a wrapper may return a context or a func that holds it.
func (s *summariser) reachOf(call *ssa.Call) *Reach {
	var results []ssa.Value
	for i := range call.Call.Signature().Results().Len() {
		results = append(results, ssautil.Result(call, i))
	}
	reach := s.follow(call.Parent(), results...)
	genuine, residue := s.isGenuine(call)
	reach.Genuine, reach.Residue = genuine, reach.Residue|residue
	return reach
}
