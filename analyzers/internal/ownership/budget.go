package ownership

import (
	"golang.org/x/tools/go/ssa"
)

// A budget bounds the places and links of one function. In code that walks a
// recursive structure, such as a syntax tree, they multiply with every step.
type budget struct {
	sight

	left int
	met  bool // the evaluation kept within it, and what follows adds little
}

// A sight is how much of a function is followed.
type sight struct {
	depth     int  // of a path of fields; what lies deeper is out of sight
	callbacks bool // the declared functions that it only hands over, as a table of tests does
}

// sights are tried in turn, until one keeps a function within its budget.
var sights = []sight{{8, true}, {3, true}, {1, true}, {1, false}}

const (
	baseBudget           = 10_000
	budgetPerInstruction = 16
)

func newBudget(family []*ssa.Function, s sight) *budget {
	b := &budget{sight: s, left: baseBudget}
	for _, fn := range family {
		for _, block := range fn.Blocks {
			b.left += budgetPerInstruction * len(block.Instrs)
		}
	}
	return b
}

func (b *budget) spent() bool { return b.left <= 0 && !b.met }

// showsFields reports whether the places below p are in sight.
func (p *Place) showsFields() bool { return p.depth < p.budget.depth && !p.budget.spent() }
